// Lets a user select an element of the page, with a pointer or with the keyboard.

const BLOCKED_EVENTS = [
  "pointerdown",
  "pointerup",
  "mousedown",
  "mouseup",
  "touchend",
  "click",
  "dblclick",
  "auxclick",
];
/** The click that follows the selecting `pointerup` must not reach the app. */
const UNBLOCK_DELAY_MS = 300;
const HIGHLIGHT_STYLE =
  "all:initial;position:fixed;pointer-events:none;box-sizing:border-box;border:2px solid #6366f1;background:#6366f126";

const isVisible = (element: Element): boolean => element.getClientRects().length > 0;

/** Returns the visible element that `key` moves to: a neighbor in document order, the parent, or the first child. */
function findNeighbor(current: Element | undefined, key: string): Element | undefined {
  const elements = [...document.body.querySelectorAll(":not(svg *)")].filter(isVisible);
  if (!current) return elements[0];
  if (key === "ArrowLeft") return elements.findLast((element) => element !== current && element.contains(current));
  if (key === "ArrowRight") return elements.find((element) => element !== current && current.contains(element));
  return elements[elements.indexOf(current) + (key === "ArrowUp" ? -1 : 1)];
}

function getTarget({ target }: Event): Element | undefined {
  return target instanceof Element ? (target.closest("svg") ?? target) : undefined;
}

/** Resolves to undefined if the user presses Escape, or `signal` aborts. */
export function pickElement(signal: AbortSignal): Promise<Element | undefined> {
  if (signal.aborted) return Promise.resolve(undefined);
  const { promise, resolve } = Promise.withResolvers<Element | undefined>();
  const listeners = new AbortController();
  const options = { capture: true, passive: false, signal: listeners.signal };
  let current: Element | undefined;
  // A popover is in the top layer, so it also covers a modal dialog.
  const highlight = Object.assign(document.createElement("div"), { popover: "manual" });
  highlight.style.cssText = `${HIGHLIGHT_STYLE};display:none`;
  document.documentElement.append(highlight);
  highlight.showPopover();

  function highlightElement(element = current): void {
    current = element;
    if (!element) return;
    const { x, y, width, height } = element.getBoundingClientRect();
    highlight.style.cssText = `${HIGHLIGHT_STYLE};left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  }

  function cancelEvent(event: Event): void {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function handleKey(event: KeyboardEvent): void {
    if (!/^(Arrow|Enter|Escape)/.test(event.key)) return;
    cancelEvent(event);
    if (event.key === "Escape") resolve(undefined);
    else if (event.key === "Enter" && current) resolve(current);
    else {
      const element = findNeighbor(current, event.key);
      element?.scrollIntoView({ block: "nearest" });
      highlightElement(element);
    }
  }

  addEventListener("pointermove", (event) => highlightElement(getTarget(event)), options);
  addEventListener("focusin", (event) => highlightElement(getTarget(event)), options);
  addEventListener("scroll", () => highlightElement(), options);
  addEventListener("keydown", handleKey, options);
  addEventListener("pointerup", (event) => resolve(getTarget(event)), options);
  for (const type of BLOCKED_EVENTS) addEventListener(type, cancelEvent, options);
  signal.addEventListener("abort", () => resolve(undefined));
  return promise.finally(() => {
    highlight.remove();
    setTimeout(() => listeners.abort(), UNBLOCK_DELAY_MS);
  });
}

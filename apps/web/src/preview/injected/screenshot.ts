// Renders the area around an element from the DOM. A browser's own screen capture needs HTTPS and a permission prompt.
import { domToCanvas } from "modern-screenshot";
import type { PickedElement } from "../frame-messages.ts";

const PADDING_PX = 16;
const MAX_SIDE_PX = 1200;
/** Rendering copies the computed style of every element. */
const MAX_RENDERED_ELEMENTS = 1000;
const RESOURCE_TIMEOUT_MS = 2000;
const TRANSPARENT = "rgba(0, 0, 0, 0)";

function computeIntersection(a: DOMRect, b: DOMRect): DOMRect {
  const [x, y] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return new DOMRect(x, y, Math.max(0, Math.min(a.right, b.right) - x), Math.max(0, Math.min(a.bottom, b.bottom) - y));
}

const hasArea = ({ width, height }: DOMRect): boolean => width >= 1 && height >= 1;
const isOverlapping = (target: Element | Range, area: DOMRect): boolean =>
  hasArea(computeIntersection(target.getBoundingClientRect(), area));

/** Returns the smallest ancestor that covers `area`, or else the largest one that is cheap to render. */
function findContainer(element: Element, area: DOMRect): Element {
  const { parentElement: parent } = element;
  const { position, display } = getComputedStyle(element);
  const { width, height } = computeIntersection(element.getBoundingClientRect(), area);
  const coversArea = display !== "inline" && width > area.width - 1 && height > area.height - 1;
  if (coversArea || position === "fixed" || !parent || element === document.body) return element;
  return parent.getElementsByTagName("*").length > MAX_RENDERED_ELEMENTS ? element : findContainer(parent, area);
}

function findBackgroundColor(element: Element | null): string {
  if (!element) {
    const { colorScheme } = getComputedStyle(document.documentElement);
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    return colorScheme.includes("dark") && (prefersDark || !colorScheme.includes("light")) ? "#121212" : "#fff";
  }
  const { backgroundColor } = getComputedStyle(element);
  return backgroundColor === TRANSPARENT ? findBackgroundColor(element.parentElement) : backgroundColor;
}

/** Returns the top margin of the descendants of `element` that collapses through it, and so lies outside its box. */
function measureCollapsedMargin(element: Element): number {
  const { top } = element.getBoundingClientRect();
  const child = [...element.children].find(
    (candidate) =>
      candidate.getBoundingClientRect().height > 0 && !/absolute|fixed/.test(getComputedStyle(candidate).position),
  );
  if (child?.getBoundingClientRect().top !== top) return 0;
  return Math.max(Number.parseFloat(getComputedStyle(child).marginTop), measureCollapsedMargin(child));
}

/** Returns the text and field values that can be visible in `area`. */
function readVisibleText(node: Node, area: DOMRect): string {
  if (node instanceof Text) {
    const range = new Range();
    range.selectNode(node);
    return isOverlapping(range, area) ? node.data : "";
  }
  if (!(node instanceof Element)) return "";
  if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement)
    return isOverlapping(node, area) && node.type !== "password" ? `\n${node.value || node.placeholder}\n` : "";
  if (node instanceof HTMLIFrameElement)
    return isOverlapping(node, area) ? `\n${node.contentDocument?.body?.textContent ?? ""}\n` : "";
  const children = [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes];
  const text = children.map((child) => readVisibleText(child, area)).join("");
  return text && getComputedStyle(node).display !== "inline" ? `${text}\n` : text;
}

/** Captures the part of `element` that is in the viewport, with a margin. */
export async function captureElement(element: Element): Promise<PickedElement["screenshot"]> {
  const { x, y, width, height } = element.getBoundingClientRect();
  const paddedArea = new DOMRect(x - PADDING_PX, y - PADDING_PX, width + 2 * PADDING_PX, height + 2 * PADDING_PX);
  const visibleArea = computeIntersection(paddedArea, new DOMRect(0, 0, innerWidth, innerHeight));
  const container = findContainer(element, visibleArea);
  const bounds = container.getBoundingClientRect();
  const area = computeIntersection(visibleArea, bounds);
  if (!hasArea(area)) return undefined;
  const text = readVisibleText(container, area);
  const rendering = await domToCanvas(container, {
    scale: Math.min(2, MAX_SIDE_PX / Math.max(area.width, area.height)),
    // Only what is above and to the left of the area's far corner is drawn, but the layout keeps its size.
    width: area.right - bounds.x,
    height: area.bottom - bounds.y,
    style: {
      width: `${bounds.width}px`,
      height: `${bounds.height}px`,
      boxSizing: "border-box",
      // In the copy, that margin would move the container down.
      marginTop: `${-measureCollapsedMargin(container)}px`,
    },
    timeout: RESOURCE_TIMEOUT_MS,
    features: { restoreScrollPosition: true },
    // The content of an element below the viewport cannot affect the area. A fixed element would be misplaced.
    filter: (node) =>
      !(node instanceof Element) ||
      node.contains(element) ||
      (getComputedStyle(node).position !== "fixed" &&
        (node.parentElement?.getBoundingClientRect().top ?? 0) < innerHeight),
  });
  const scale = rendering.width / (area.right - bounds.x);
  const canvas = Object.assign(document.createElement("canvas"), {
    width: area.width * scale,
    height: area.height * scale,
  });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  for (const color of [findBackgroundColor(null), findBackgroundColor(container.parentElement ?? container)]) {
    context.fillStyle = color;
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  context.drawImage(rendering, (bounds.x - area.x) * scale, (bounds.y - area.y) * scale);
  return { base64: canvas.toDataURL("image/jpeg", 0.9).replace(/^.*,/, ""), text };
}

import type { RefObject } from "react";
import { useLayoutEffect, useRef, useState } from "react";

const END_THRESHOLD_PX = 40;

export interface AutoScroll {
  containerRef: RefObject<HTMLDivElement | null>;
  contentRef: RefObject<HTMLDivElement | null>;
  isScrolledUp: boolean;
  scrollToEnd(): void;
}

/** Keeps a scroll container at its end while its content grows, until the user scrolls up. */
export function useAutoScroll(): AutoScroll {
  const containerRef = useRef<HTMLDivElement>(null);
  const contentRef = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const [isScrolledUp, setScrolledUp] = useState(false);

  useLayoutEffect(() => {
    const container = containerRef.current;
    if (!container || !contentRef.current) return;
    const isAtEnd = (): boolean =>
      container.scrollHeight - container.scrollTop - container.clientHeight < END_THRESHOLD_PX;
    const controller = new AbortController();
    const setFollowing = (value: boolean): void => {
      isFollowing.current = value;
      setScrolledUp(!value);
    };
    const getMaxTop = (): number => container.scrollHeight - container.clientHeight;
    let lastTop = 0;
    let lastMaxTop = 0;
    /** True while a touch, mouse button or key is held down. */
    let isInputActive = false;
    let isExpanding = false;

    const recordPosition = (): void => {
      lastTop = container.scrollTop;
      lastMaxTop = getMaxTop();
    };
    /** Examines the movement since `recordPosition`, which no script has made. */
    const detectUserScroll = (): void => {
      const upwardDistance = lastTop - container.scrollTop;
      // The browser also moves the position up, when the content shrinks below it.
      const mayBeClamped = getMaxTop() !== lastMaxTop && !isInputActive && upwardDistance < 2 * container.clientHeight;
      if (upwardDistance > 0 && getMaxTop() - container.scrollTop > 1) {
        if (!mayBeClamped) setFollowing(false);
      } else if (upwardDistance !== 0 && isAtEnd()) setFollowing(true);
      recordPosition();
    };
    // A scroll event does not name its cause. The virtualizer corrects the position through these methods.
    for (const name of ["scrollBy", "scrollTo"] as const) {
      container[name] = (...args: unknown[]) => {
        detectUserScroll();
        Reflect.apply(Element.prototype[name], container, args);
        recordPosition();
      };
    }
    const followEnd = (): void => {
      detectUserScroll();
      if (isFollowing.current) container.scrollTo({ top: container.scrollHeight });
    };

    const observer = new ResizeObserver(() => {
      // A row that the user has just expanded must not move.
      if (isExpanding) setFollowing(isAtEnd());
      else followEnd();
      isExpanding = false;
    });
    observer.observe(container);
    observer.observe(contentRef.current);

    const onWheel = ({ deltaY }: WheelEvent): void => {
      if (deltaY < 0 && container.scrollTop > 0) setFollowing(false);
    };
    const onClick = ({ target }: MouseEvent): void => {
      isExpanding = target instanceof Element && target.closest("[aria-expanded]") !== null;
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      if ((event.target as Element).matches("input, textarea")) return;
      // The key can be released before its scroll event.
      if (/^(Arrow|Page)Up$/.test(event.key) && container.scrollTop > 0) setFollowing(false);
      // Native smooth scrolling stops short, because rows are measured along the way.
      if (!/^(Home|End)$/.test(event.key)) return;
      event.preventDefault();
      container.scrollTo({ top: event.key === "End" ? container.scrollHeight : 0 });
      setFollowing(event.key === "End");
    };
    container.addEventListener("keydown", onKeyDown, { signal: controller.signal });
    const options = { signal: controller.signal, passive: true };
    container.addEventListener("scroll", followEnd, options);
    container.addEventListener("wheel", onWheel, options);
    container.addEventListener("click", onClick, options);
    const createInputListener =
      (value: boolean): (() => void) =>
      () => {
        isInputActive = value;
      };
    for (const name of ["mousedown", "touchstart", "keydown"])
      container.addEventListener(name, createInputListener(true), options);
    for (const name of ["mouseup", "touchend", "touchcancel", "keyup"])
      addEventListener(name, createInputListener(false), options);
    return () => {
      observer.disconnect();
      controller.abort();
    };
  }, []);

  function scrollToEnd(): void {
    containerRef.current?.scrollTo({ top: containerRef.current.scrollHeight });
    isFollowing.current = true;
    setScrolledUp(false);
  }

  return { containerRef, contentRef, isScrolledUp, scrollToEnd };
}

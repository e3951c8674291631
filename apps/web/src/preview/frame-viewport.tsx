import { type ReactNode, useCallback, useState } from "react";

/** Gives `children` a viewport of `width` CSS pixels, scaled down if the panel is narrower. Undefined fills the panel. */
export function FrameViewport({ width, children }: { width?: number; children: ReactNode }): ReactNode {
  const [availableWidth, setAvailableWidth] = useState(0);
  const observeWidth = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setAvailableWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const scale = width && availableWidth ? Math.min(1, availableWidth / width) : 1;
  return (
    <div ref={observeWidth} className="relative min-h-24 flex-1 overflow-clip bg-muted">
      <div
        style={{ width: width ?? "100%", height: `${100 / scale}%`, scale }}
        className="absolute top-0 left-1/2 origin-top -translate-x-1/2 shadow-sm"
      >
        {children}
      </div>
    </div>
  );
}

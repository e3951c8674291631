import type { ReactNode } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { createLazyComponent } from "../ui/lazy-component.tsx";

// The download starts at page load, but the first render does not wait for it.
const rendererModule = import("./renderer.tsx");
const MarkdownRenderer = createLazyComponent(() => rendererModule);

/** Shows `text` unformatted while the renderer loads, or if it throws on deeply nested input. */
export function MarkdownText({
  text,
  streaming = false,
  className,
}: {
  text: string;
  streaming?: boolean;
  className: string;
}): ReactNode {
  const fallback = <p className="whitespace-pre-wrap">{text}</p>;
  return (
    <div className={`markdown ${className}`}>
      <ErrorBoundary fallback={fallback}>
        <MarkdownRenderer {...{ text, streaming, fallback }} />
      </ErrorBoundary>
    </div>
  );
}

// Finds where an element of a React development build was written.
import type { SourceLocation } from "../frame-messages.ts";
import type { ReactElements } from "./react-elements.ts";
import { isLibraryPath, mapFrame, parseStack, type StackFrame } from "./source-maps.ts";

interface ComponentType {
  displayName?: string;
  name?: string;
  /** Set by `forwardRef`. */
  render?: ComponentType;
}

interface Fiber {
  type?: ComponentType;
  memoizedProps?: object;
  alternate?: Fiber | null;
  _debugOwner?: Fiber | null;
  _debugStack?: Error;
}

const getComponentName = (type?: ComponentType): string | undefined =>
  type && (type.displayName || type.name || getComponentName(type.render));

/** Either of a fiber and its alternate can be the current one. */
function findCreatingFrame(fiber: Fiber, elements: ReactElements): StackFrame | undefined {
  const records = [fiber, fiber.alternate].flatMap((version) => elements.get(version?.memoizedProps ?? {}) ?? []);
  const [{ stack = fiber._debugStack, frameIndex = 1 } = {}] = records.sort(
    (a, b) => b.sequenceNumber - a.sequenceNumber,
  );
  return parseStack(stack?.stack ?? "")[frameIndex];
}

/** Yields the location of `element`, then that of each component that rendered it. */
export async function* findReactSources(element: Element, elements: ReactElements): AsyncGenerator<SourceLocation> {
  const [, elementFiber] = Object.entries(element).find(([key]) => key.startsWith("__reactFiber$")) ?? [];
  for (let fiber: Fiber | null | undefined = elementFiber; fiber; fiber = fiber._debugOwner) {
    const frame = findCreatingFrame(fiber, elements);
    const component = getComponentName(fiber._debugOwner?.type);
    if (frame && !isLibraryPath(frame.url)) yield { ...(await mapFrame(frame)), component };
    // In React 18, an element that was not compiled for development has no stack.
    else if (!frame && component) yield { component };
  }
}

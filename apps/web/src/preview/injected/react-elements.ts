// A React fiber keeps the stack of the element that first created it, whose line is wrong after a hot update. The current
// element is not reachable from the fiber, but a development build freezes each one, which is where it is recorded.

interface ReactElementRecord {
  stack: Error;
  /** The index of the frame that created the element. Earlier frames are inside React. */
  frameIndex: number;
  /** Increases with each element. */
  sequenceNumber: number;
}

/** Keyed by the element's props. */
export type ReactElements = WeakMap<object, ReactElementRecord>;

interface ReactElement {
  props?: object;
  /** Set by React 19. */
  _debugStack?: Error;
  /** Set by React 18, if the element was compiled for development. Some compilers give it a wrong line. */
  _source?: object;
}

/** In a stack that is captured during `Object.freeze`, the frames of that function and of React precede this index. */
const FREEZE_CALLER_FRAME_INDEX = 4;

export function recordReactElements(): ReactElements {
  const elements: ReactElements = new WeakMap();
  const { freeze } = Object;
  let sequenceNumber = 0;
  let previousStack: Error | undefined;
  Object.freeze = <Value>(value: Value): Value => {
    if (value && typeof value === "object" && Object.hasOwn(value, "$$typeof")) {
      const { props, _debugStack: stack, _source: source } = value as ReactElement;
      // React gives one placeholder to all the elements after the first 10,000 of a second.
      const isPlaceholder = stack === previousStack && stack?.stack?.includes("UnknownOwner");
      previousStack = stack;
      const origin =
        isPlaceholder || source
          ? { stack: new Error(), frameIndex: FREEZE_CALLER_FRAME_INDEX }
          : stack && { stack, frameIndex: 1 };
      if (props && origin) elements.set(props, { ...origin, sequenceNumber: sequenceNumber++ });
    }
    return freeze(value);
  };
  return elements;
}

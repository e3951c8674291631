// Replaces `React.lazy` and `Suspense`, which keep a fallback on screen for at least 300 ms however soon the code arrives.
import type { ComponentType, ReactNode } from "react";
import { create } from "zustand";

interface LoadState<Props> {
  Component?: ComponentType<Props>;
  error?: unknown;
}

/** Calls `load` at the first render, and shows `fallback` until it resolves. A failure goes to the nearest error boundary. */
export function createLazyComponent<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props & { fallback?: ReactNode }> {
  const useLoadState = create<LoadState<Props>>(() => ({}));
  let hasStarted = false;

  function startLoading(): void {
    hasStarted = true;
    load().then(
      (module) => useLoadState.setState({ Component: module.default }),
      (error: unknown) => useLoadState.setState({ error }),
    );
  }

  // biome-ignore lint/correctness/noComponentHookFactories: callers create each component once, at module level
  return function LazyComponent({ fallback, ...props }) {
    const { Component, error } = useLoadState();
    if (!hasStarted) startLoading();
    if (error) throw error;
    return Component ? <Component {...(props as Props)} /> : fallback;
  };
}

import { expect, onTestFinished, test } from "vitest";
import { recordReactElements } from "./react-elements.ts";

test("recordReactElements captures a stack for a React 18 element, unless a library created it", () => {
  const { freeze } = Object;
  onTestFinished(() => void Object.assign(Object, { freeze }));
  const elements = recordReactElements();
  const [projectProps, libraryProps] = [{}, {}];
  const $$typeof = Symbol.for("react.element");
  Object.freeze({ $$typeof, props: projectProps, _source: { fileName: "App.jsx" } });
  Object.freeze({ $$typeof, props: libraryProps, _source: undefined });
  expect(elements.get(projectProps)?.stack.stack).toContain("react-elements.test.ts");
  expect(elements.has(libraryProps)).toBe(false);
});

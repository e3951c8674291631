// The entry point of the module that a previewed page loads for the first pick or the first stack trace.
import type { PickedElement, SourceLocation } from "../frame-messages.ts";
import { formatElementHtml } from "./element-html.ts";
import type { ReactElements } from "./react-elements.ts";
import { findReactSources } from "./react-source.ts";
import { captureElement } from "./screenshot.ts";
import { findSvelteSources } from "./svelte-source.ts";
import { findVueSources } from "./vue-source.ts";

export { pickElement } from "./picker.ts";
export { mapStack } from "./source-maps.ts";

const MAX_SOURCE_COUNT = 3;

/** An element that no framework created, such as one in raw HTML, has the sources of its nearest ancestor. */
async function findSources(element: Element | null, reactElements: ReactElements): Promise<SourceLocation[]> {
  if (!element) return [];
  const sources: SourceLocation[] = [];
  for (const finder of [findReactSources(element, reactElements), findVueSources(element), findSvelteSources(element)])
    for await (const source of finder) if (sources.push(source) === MAX_SOURCE_COUNT) return sources;
  return sources.length ? sources : findSources(element.parentElement, reactElements);
}

export async function describeElement(element: Element, reactElements: ReactElements): Promise<PickedElement> {
  const html = formatElementHtml(element);
  // The HTML is still useful without either of these.
  const [screenshot, sources] = await Promise.all([
    captureElement(element).catch(() => undefined),
    findSources(element, reactElements).catch(() => []),
  ]);
  return { html, sources, screenshot, viewportWidth: innerWidth };
}

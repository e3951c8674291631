// Diagrams are laid out in a worker, so that a large one cannot block the page.
import { type BirpcReturn, createBirpc } from "birpc";
import { createWorkerChannel } from "../code/worker-channel.ts";
import type { MermaidRpc, RenderedDiagram } from "./mermaid.worker.ts";

const RENDER_TIMEOUT_MS = 30_000;
const MAX_CACHED_DIAGRAMS = 200;

let renderer: { worker: Worker; rpc: BirpcReturn<MermaidRpc, object> } | undefined;
/** Diagrams render one at a time, so that each has its own theme and timeout. */
let lastRender: Promise<unknown> = Promise.resolve();
/** A row unmounts when it scrolls out of view, and must return with the same height. */
const diagramsByKey = new Map<string, RenderedDiagram>();

const getCacheKey = (source: string, isDark: boolean): string => `${isDark} ${source}`;

export const getCachedDiagram = (source: string, isDark: boolean): RenderedDiagram | undefined =>
  diagramsByKey.get(getCacheKey(source, isDark));

async function renderInWorker(source: string, isDark: boolean): Promise<RenderedDiagram> {
  if (!renderer) {
    const worker = new Worker(new URL("./mermaid.worker.ts", import.meta.url), { type: "module" });
    const options = { ...createWorkerChannel(worker), timeout: RENDER_TIMEOUT_MS };
    renderer = { worker, rpc: createBirpc<MermaidRpc, object>({}, options) };
  }
  try {
    const diagram = await renderer.rpc.renderDiagram(source, isDark);
    if (diagramsByKey.size >= MAX_CACHED_DIAGRAMS) diagramsByKey.clear();
    diagramsByKey.set(getCacheKey(source, isDark), diagram);
    return diagram;
  } catch (error) {
    renderer.worker.terminate();
    renderer = undefined;
    throw error;
  }
}

/** Rejects if Mermaid cannot be loaded, or exceeds `RENDER_TIMEOUT_MS`. */
export function renderDiagram(source: string, isDark: boolean): Promise<RenderedDiagram> {
  const diagram = lastRender.then(() => getCachedDiagram(source, isDark) ?? renderInWorker(source, isDark));
  lastRender = Promise.allSettled([diagram]);
  return diagram;
}

// Finds where an element of a Svelte development build was written.
import type { SourceLocation } from "../frame-messages.ts";
import { isLibraryPath, loadSource } from "./source-maps.ts";

/** A block or a component's tag that contains the element. */
interface DevStackEntry {
  type: string;
  file: string;
  line: number;
  parent?: DevStackEntry | null;
}

interface SvelteElement extends Element {
  __svelte_meta?: { loc: Pick<DevStackEntry, "file" | "line">; parent?: DevStackEntry | null };
}

/** Yields the location of `element`, then that of each component that rendered it. */
export async function* findSvelteSources({ __svelte_meta: meta }: SvelteElement): AsyncGenerator<SourceLocation> {
  const locations = meta ? [meta.loc] : [];
  for (let entry = meta?.parent; entry; entry = entry.parent) if (entry.type === "component") locations.push(entry);
  for (const { file: path, line } of locations.filter(({ file }) => !isLibraryPath(file))) {
    const lineText = (await loadSource(path))?.split("\n")[line - 1]?.slice(0, 1000);
    yield { path, line, lineText, component: path.replace(/^.*\/|\.svelte$/g, "") };
  }
}

import type { ChunkRef, FilePart, TreeEndpoint } from "./protocol.ts";
import type { TreeIndex } from "./tree-index.ts";
import type { TreeWriter } from "./tree-writer.ts";

export interface OpenTree {
  index: TreeIndex;
  writer: TreeWriter;
}

/** Serves the trees on this machine. `getTree` returns the one with a given root. */
export function createTreeEndpoint(getTree: (root: string) => OpenTree): TreeEndpoint {
  const readChunk = (ref: ChunkRef): Buffer | undefined => getTree(ref.root).index.readChunk(ref);

  function stageParts(root: string, parts: FilePart[]): void {
    for (const part of parts) {
      const { content } = part;
      const bytes = typeof content === "string" ? Buffer.from(content, "base64") : content && readChunk(content);
      getTree(root).writer.stagePart(part, bytes ?? undefined);
    }
  }

  return {
    readChunks: async (refs) => refs.map((ref) => readChunk(ref)?.toString("base64") ?? null),
    stageParts: async (root, parts) => stageParts(root, parts),
    async commitChanges(root, parts, changes, isAtomic) {
      using writer = getTree(root).writer;
      stageParts(root, parts);
      return writer.commit(changes, isAtomic);
    },
  };
}

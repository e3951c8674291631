export { createIndexClient, type IndexClient } from "./index-client.ts";
export { createSearchIndex, type SearchIndex } from "./search-index.ts";
export type { Embedder } from "./sources.ts";
export { createStaticModelClient } from "./static-model/client.ts";

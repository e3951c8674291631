// The paths of the built program's own files. This relies on every chunk of the bundle being directly in dist/.
import { dirname, join } from "node:path";

const dist = import.meta.dirname;
const root = dirname(dist);

export const installation = {
  root,
  code: [dist, join(root, "node_modules")],
  web: join(dist, "web"),
  previewScripts: join(dist, "preview"),
  sandbox: join(dist, "sandbox"),
  indexWorker: join(dist, "index-worker.js"),
  embeddingWorker: join(dist, "embedding-worker.js"),
  tour: join(root, "apps/server/tour.json"),
};

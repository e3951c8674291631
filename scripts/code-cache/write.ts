// The entry of dist/write-code-cache.js, which writes the code caches of the server and of the runner.
import { join } from "node:path";
import { writeCodeCaches } from "./cache.ts";

for (const directory of [import.meta.dirname, join(import.meta.dirname, "sandbox")]) writeCodeCaches(directory);

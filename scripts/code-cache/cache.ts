// V8 code caches for the CommonJS chunks of the bundle. Node's own compile cache holds only a module's top-level code,
// so each function would still be compiled on its first call, in every process.
//
// A cache is beside its chunk, so that only who can change the code can change the cache. V8 does not compare a cache
// with its source, so only chunks with a content hash in their name may be loaded this way.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { basename, dirname, join } from "node:path";
import { cachedDataVersionTag, setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

const HASHED_CHUNK = /\.[\w-]{8}\.cjs$/;

/** A chunk with this prefix runs when one of its exports is first read, so it must have no side effect that others need. */
export const DEFERRED_PREFIX = "deferred-";

/** The tag changes with V8's version and flags, as does the format of a cache. */
export const getCacheDirectory = (chunkDirectory: string): string =>
  join(chunkDirectory, "code-cache", String(cachedDataVersionTag()));

const getCachePath = (chunkPath: string): string => join(getCacheDirectory(dirname(chunkPath)), basename(chunkPath));

const compileChunk = (path: string, cachedData?: Buffer): Script =>
  new Script(Module.wrap(readFileSync(path, "utf8")), { filename: path, cachedData });

function readCache(chunkPath: string): Buffer | undefined {
  try {
    return readFileSync(getCachePath(chunkPath));
  } catch {
    return undefined;
  }
}

function runChunk(path: string, module: Pick<Module, "exports">): void {
  const wrapper = compileChunk(path, readCache(path)).runInThisContext();
  wrapper.call(module.exports, module.exports, createRequire(path), module, path, dirname(path));
}

/** Makes `require` use the caches of the chunks in `directory`. A chunk with no valid cache is compiled as usual. */
export function enableCodeCache(directory: string): void {
  // `module.registerHooks` cannot supply compiled code.
  const { extensions } = createRequire(join(directory, "/"));
  extensions[".cjs"] = (module, path) => {
    if (dirname(path) !== directory || !HASHED_CHUNK.test(path)) return extensions[".js"](module, path);
    if (!basename(path).startsWith(DEFERRED_PREFIX)) return runChunk(path, module);
    let chunk: Pick<Module, "exports"> | undefined;
    const getExport = (_target: object, name: string | symbol): unknown => {
      if (!chunk) {
        chunk = { exports: {} };
        runChunk(path, chunk);
      }
      return chunk.exports[name];
    };
    module.exports = new Proxy({}, { get: getExport });
  };
}

/** Writes a cache with every function of each chunk in `directory`. It changes V8's flags, so it needs its own process. */
export function writeCodeCaches(directory: string): void {
  mkdirSync(getCacheDirectory(directory), { recursive: true });
  for (const name of readdirSync(directory).filter((candidate) => HASHED_CHUNK.test(candidate))) {
    const chunkPath = join(directory, name);
    setFlagsFromString("--no-lazy");
    const script = compileChunk(chunkPath);
    // A cache records the flags, which must be those of the process that loads it.
    setFlagsFromString("--lazy");
    const tempPath = `${getCachePath(chunkPath)}.${process.pid}`;
    writeFileSync(tempPath, script.createCachedData(), { flush: true });
    renameSync(tempPath, getCachePath(chunkPath));
  }
}

// Reads the inline source maps that a development server appends to its modules.
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { SourceLocation } from "../frame-messages.ts";

const FRAME_LOCATION = /(https?:\/\/\S+?):(\d+):(\d+)/;
const INLINE_MAP = /sourceMappingURL=data:application\/json;(?:charset=utf-8;)?base64,([\w+/=]+)\s*$/;
const JSX_FILE_NAME = /_jsxFileName = "([^"\\]+)"/;
const MAX_STACK_FRAMES = 3;

interface LoadedModule {
  map: TraceMap;
  /** The absolute path, which only a module with JSX states. */
  path?: string;
}

export interface StackFrame {
  url: string;
  line: number;
  column: number;
}

/** A hot update changes a module's URL, so a frame's URL always has the same content. */
const modulesByUrl = new Map<string, Promise<LoadedModule | undefined>>();

export const isLibraryPath = (path: string): boolean =>
  /node_modules|\/@vite\/|\/@react-refresh|\/__glassbox\//.test(path);

/** Resolves to undefined if the module has no usable map. */
async function loadModule(url: string): Promise<LoadedModule | undefined> {
  try {
    const code = await (await fetch(url)).text();
    const bytes = Uint8Array.from(atob(code.match(INLINE_MAP)?.[1] ?? ""), (character) => character.charCodeAt(0));
    return { map: new TraceMap(new TextDecoder().decode(bytes), url), path: code.match(JSX_FILE_NAME)?.[1] };
  } catch {
    return undefined;
  }
}

/** Returns the current text of a source file that Vite serves. `path` is absolute, or relative to Vite's root. */
export async function loadSource(path: string): Promise<string | undefined> {
  const client = document.querySelector<HTMLScriptElement>('script[src$="/@vite/client"]');
  const baseUrl = client?.src.replace(/@vite\/client$/, "") ?? `${location.origin}/`;
  const url = baseUrl + encodeURI(path.startsWith("/") ? `@fs${path}` : path);
  // An entirely static component has no map. `?raw` is second, because it adds a module to Vite's graph.
  const importRawText = (): Promise<string | undefined> =>
    import(/* @vite-ignore */ `${url}?raw&t=${Date.now()}`).then(
      ({ default: text }) => text,
      () => undefined,
    );
  return (await loadModule(url))?.map.sourcesContent?.[0] ?? importRawText();
}

export function parseStack(stack: string): StackFrame[] {
  return stack.split("\n").flatMap((text) => {
    const [, url, line, column] = text.match(FRAME_LOCATION) ?? [];
    return url ? { url, line: Number(line), column: Number(column) } : [];
  });
}

/** Without a source map, the result has the frame's own path and no line. */
export async function mapFrame({ url, line, column }: StackFrame): Promise<SourceLocation> {
  if (!modulesByUrl.has(url)) modulesByUrl.set(url, loadModule(url));
  const module = await modulesByUrl.get(url);
  const position = module && originalPositionFor(module.map, { line, column: Math.max(0, column - 1) });
  const path = decodeURI(new URL(position?.source ?? url).pathname).replace(/^.*\/@fs(?=\/)|^\//, "");
  return { path: module?.path ?? path, line: position?.line ?? undefined };
}

/** Returns a line for each of the innermost frames that are not in a library. */
export function mapStack(stack: string): Promise<string[]> {
  const frames = parseStack(stack).filter(({ url }) => url.startsWith(`${location.origin}/`) && !isLibraryPath(url));
  return Promise.all(
    frames.slice(0, MAX_STACK_FRAMES).map(async (frame) => {
      const { path, line = frame.line } = await mapFrame(frame);
      return `    at ${path || "/"}:${line}`;
    }),
  );
}

// Detects a page's console errors, uncaught errors, compile errors and failed requests.
import type { FrameMessage, PageProblem } from "../frame-messages.ts";
import { truncateText } from "./truncate-text.ts";

/** Limits the cost of a page that logs an error in every frame. */
const MAX_PROBLEMS_PER_SECOND = 30;
const MAX_TEXT_LENGTH = 1500;

type ReportRequest = (method: string, url: string | URL, failure: string | number) => void;

function formatArgument(value: unknown): string {
  if (!value || typeof value !== "object" || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/** Applies the console's format specifiers, which React uses in its warnings. */
function formatConsoleArguments([first, ...rest]: unknown[]): string {
  const substitute = (specifier: string): string => {
    if (!rest.length) return specifier;
    const text = formatArgument(rest.shift());
    return specifier === "%c" ? "" : text;
  };
  const head = typeof first === "string" ? first.replace(/%[sdifoOc]/g, substitute) : formatArgument(first);
  return [head, ...rest.map(formatArgument)].join(" ");
}

/** Returns a URL of the preview's origin as the sandbox would address it. */
function formatUrl(address: string | URL): string {
  const url = URL.parse(address, document.baseURI);
  if (url?.host !== location.host) return String(address);
  const [suffix = "", port] = url.search.match(/[?&]__glassbox_port=(\d+)$/) ?? [];
  return `${port ? `http://localhost:${port}` : ""}${url.pathname}${url.search.replace(suffix, "")}`;
}

function watchRequests(reportRequest: ReportRequest): void {
  const { fetch } = window;
  window.fetch = async (resource, options) => {
    const request = resource instanceof Request ? resource : { method: "GET", url: resource, signal: undefined };
    const method = options?.method ?? request.method;
    try {
      const response = await fetch(resource, options);
      if (response.status >= 400) reportRequest(method, request.url, response.status);
      return response;
    } catch (error) {
      if (!(options?.signal ?? request.signal)?.aborted) reportRequest(method, request.url, String(error));
      throw error;
    }
  };
  XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
    apply(open, request: XMLHttpRequest, args: [string, string]) {
      const [method, url] = args;
      const listener = new AbortController();
      request.addEventListener("loadend", () => listener.abort(), listener);
      request.addEventListener(
        "load",
        () => request.status >= 400 && reportRequest(method, url, request.status),
        listener,
      );
      for (const type of ["error", "timeout"])
        request.addEventListener(type, () => reportRequest(method, url, type), listener);
      return Reflect.apply(open, request, args);
    },
  });
  addEventListener(
    "error",
    ({ target }) => {
      const url = target instanceof Element && (target.getAttribute("src") ?? target.getAttribute("href"));
      if (url) reportRequest("GET", url, "failed to load");
    },
    true,
  );
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation && navigation.responseStatus >= 400) reportRequest("GET", location.href, navigation.responseStatus);
}

/** Vite sends a compile error through its WebSocket, and shows it in an overlay instead of the console. */
function watchSockets(reportRequest: ReportRequest, reportError: (text: string) => void, onUpdate: () => void): void {
  function handleViteMessage({ data }: MessageEvent<string>): void {
    const { type, err: error, updates } = JSON.parse(data);
    if (updates?.some((update: { type: string }) => update.type === "js-update")) onUpdate();
    if (type === "error") reportError([error.message, error.id, error.frame].filter(Boolean).join("\n"));
  }
  window.WebSocket = new Proxy(WebSocket, {
    construct(target, args: [string, string?], newTarget) {
      const socket: WebSocket = Reflect.construct(target, args, newTarget);
      const [url, protocol] = args;
      if (protocol === "vite-hmr") socket.addEventListener("message", handleViteMessage);
      else if (protocol !== "vite-ping")
        socket.addEventListener("error", () => reportRequest("WebSocket", url, "failed"));
      return socket;
    },
  });
}

/** `mapStack` converts a stack to locations in the project's source files. */
export function watchProblems(
  sendMessage: (message: FrameMessage) => void,
  mapStack: (stack: string) => Promise<string[]>,
): void {
  let rate = { second: 0, count: 0 };

  async function reportProblem(kind: PageProblem["kind"], text: string, error?: unknown): Promise<void> {
    const second = Math.floor(performance.now() / 1000);
    rate = { second, count: rate.second === second ? rate.count + 1 : 1 };
    if (rate.count > MAX_PROBLEMS_PER_SECOND) return;
    // A rejection here would itself be reported, without end.
    const frames = error instanceof Error && error.stack ? await mapStack(error.stack).catch(() => []) : [];
    sendMessage({
      type: "problem",
      problem: { kind, text: [truncateText(text, MAX_TEXT_LENGTH), ...frames].join("\n") },
    });
  }

  const reportRequest: ReportRequest = (method, url, failure) =>
    void reportProblem("request", `${method.toUpperCase()} ${formatUrl(url)}: ${failure}`);

  console.error = new Proxy(console.error, {
    apply(logError, target, args: unknown[]) {
      void reportProblem(
        "error",
        formatConsoleArguments(args),
        args.find((value) => value instanceof Error),
      );
      return Reflect.apply(logError, target, args);
    },
  });
  addEventListener("error", ({ message, error }) => void reportProblem("error", message, error));
  addEventListener("unhandledrejection", ({ reason }) => {
    void reportProblem("error", `Uncaught (in promise) ${formatArgument(reason)}`, reason);
  });
  watchRequests(reportRequest);
  watchSockets(
    reportRequest,
    (text) => void reportProblem("error", text),
    () => sendMessage({ type: "updated" }),
  );
}

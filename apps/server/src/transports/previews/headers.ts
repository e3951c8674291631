// Rewrites the headers of requests and responses between a browser and an app in the sandbox.
import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";
import { isLocalhostAlias } from "@glassbox/system";
import { stripPort } from "../../auth/addresses.ts";
import { isSessionCookie } from "../../auth/cookies.ts";

/** The query parameter that routes a request to another port of the sandbox. */
export const PORT_PARAMETER = "__glassbox_port";

export interface PreviewRoute {
  /** The Host header that the browser sent. */
  host: string;
  /** The request's path and query, without `PORT_PARAMETER`. */
  path: string;
  /** The sandbox port that this preview serves. */
  sandboxPort: number;
  /** The sandbox port that this request goes to: `sandboxPort`, or the value of `PORT_PARAMETER`. */
  targetPort: number;
  /** The hosts that the workspace's grants allow. */
  allowedHosts: string[];
}

export type ResponseHeaders = Partial<Record<string, string | string[]>>;

const HOP_BY_HOP_HEADERS = ["connection", "keep-alive", "transfer-encoding", "proxy-authorization", "proxy-connection"];
/** These would affect the host's other ports, or keep the preview out of the page's frame. */
const BLOCKED_HEADERS = [
  "clear-site-data",
  "strict-transport-security",
  "alt-svc",
  "x-frame-options",
  "report-to",
  "nel",
];

const omitHeaders = (headers: IncomingHttpHeaders, names: string[]): IncomingHttpHeaders =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !names.includes(name)));

/** Makes the request look like one from a browser on the app's own machine, and removes Glassbox's cookies. */
export function rewriteRequestHeaders(headers: IncomingHttpHeaders, route: PreviewRoute): OutgoingHttpHeaders {
  const toLocalUrl = (url?: string): string | undefined =>
    url?.replace(/^https:/, "http:").replace(`http://${route.host}`, `http://localhost:${route.sandboxPort}`);
  const replacements = {
    host: `localhost:${route.targetPort}`,
    cookie: headers.cookie
      ?.split(/; */)
      .filter((pair) => !isSessionCookie(pair))
      .join("; "),
    origin: toLocalUrl(headers.origin),
    referer: toLocalUrl(headers.referer),
  };
  // The page script can be injected only into uncompressed HTML.
  const encodingHeaders = headers.accept?.includes("html") ? ["accept-encoding"] : [];
  return {
    ...omitHeaders(headers, [...Object.keys(replacements), "keep-alive", ...encodingHeaders]),
    ...Object.fromEntries(Object.entries(replacements).filter(([, value]) => value)),
  };
}

/** Turns a redirect to a localhost port into a path on the preview's origin. */
function rewriteLocation(location: string, { path, sandboxPort, targetPort }: PreviewRoute): string {
  const url = URL.parse(location, `http://localhost:${targetPort}${path}`);
  if (!url?.port || !isLocalhostAlias(url.hostname)) return location;
  if (Number(url.port) !== sandboxPort) url.search += `${url.search ? "&" : ""}${PORT_PARAMETER}=${url.port}`;
  return url.pathname.replace(/^\/+/, "/") + url.search + url.hash;
}

/** The app's scripts run in a user's browser, outside the sandbox. This policy limits them to the granted hosts. */
function buildContentSecurityPolicy({ host, allowedHosts }: PreviewRoute): string {
  // A browser would send Glassbox's cookie to any port of its host, so those grants are left out.
  const remoteHosts = allowedHosts.filter(
    (name) => !name.startsWith(`${stripPort(host)}:`) && !isLocalhostAlias(stripPort(name)),
  );
  const remoteSources = remoteHosts.flatMap((name) => [name, `wss://${name}`]);
  const sources = ["'self'", `ws://${host}`, `wss://${host}`, ...remoteSources].join(" ");
  return `default-src ${sources} 'unsafe-inline' 'unsafe-eval' data: blob:; form-action ${sources}`;
}

export function rewriteResponseHeaders(headers: IncomingHttpHeaders, route: PreviewRoute): ResponseHeaders {
  const { "set-cookie": cookies = [], "content-security-policy": appPolicy, location } = headers;
  return {
    ...omitHeaders(headers, [...HOP_BY_HOP_HEADERS, ...BLOCKED_HEADERS]),
    "set-cookie": cookies
      .filter((cookie) => !isSessionCookie(cookie))
      .map((cookie) => cookie.replace(/;\s*domain=[^;]*/gi, "")),
    "content-security-policy": [
      buildContentSecurityPolicy(route),
      ...(appPolicy ? [String(appPolicy).replace(/frame-ancestors[^;,]*;?/gi, "")] : []),
    ],
    ...(location && { location: rewriteLocation(location, route) }),
  };
}

// The script that is injected into each previewed page.
import { Transform } from "node:stream";
import { LOCALHOST_ALIASES } from "@glassbox/system";
import { PORT_PARAMETER } from "./headers.ts";

export const SCRIPT_PATH = "/__glassbox/preview.js";

/**
 * A request to localhost:3001 would reach the viewer's own machine, so this sends it to the preview's origin with the
 * port in `PORT_PARAMETER`. It also reports the current path and each blocked URL to the parent page.
 */
export const PAGE_SCRIPT = `{
  document.currentScript.remove();
  const localhostAliases = ${JSON.stringify(LOCALHOST_ALIASES)};
  const rewriteUrl = (address) => {
    let url;
    try { url = new URL(address, document.baseURI); } catch { return address; }
    const isLocal = [...localhostAliases, location.hostname].includes(url.hostname);
    if (!isLocal || !url.port || url.host === location.host || !/^(http|ws)s?:$/.test(url.protocol)) return address;
    url.search += (url.search ? "&" : "") + "${PORT_PARAMETER}=" + url.port;
    url.protocol = location.protocol.replace("http", url.protocol.replace(/s?:/, ""));
    url.host = location.host;
    return url.href;
  };
  const { fetch } = window;
  window.fetch = async (resource, options) => {
    if (!(resource instanceof Request)) return fetch(rewriteUrl(resource), options);
    if (rewriteUrl(resource.url) === resource.url) return fetch(resource, options);
    const { method, headers, signal } = resource;
    const body = /^(GET|HEAD)$/.test(method) ? undefined : await resource.blob();
    return fetch(rewriteUrl(resource.url), { method, headers, signal, body, ...options });
  };
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method, address, ...rest) {
    return open.call(this, method, rewriteUrl(address), ...rest);
  };
  for (const name of ["WebSocket", "EventSource"])
    window[name] = new Proxy(window[name], {
      construct: (target, [address, ...rest], newTarget) =>
        Reflect.construct(target, [rewriteUrl(address), ...rest], newTarget),
    });
  const rewriteAttribute = (element, name) => {
    const address = element?.getAttribute?.(name);
    const needsRewrite = address && rewriteUrl(address) !== address;
    if (needsRewrite) element.setAttribute(name, rewriteUrl(address));
    return needsRewrite;
  };
  addEventListener("error", (event) => rewriteAttribute(event.target, "src") && event.stopImmediatePropagation(), true);
  addEventListener("click", ({ target }) => rewriteAttribute(target.closest?.("a"), "href"), true);
  addEventListener("submit", ({ target }) => rewriteAttribute(target, "action"), true);

  const notifyParent = (message) => parent.postMessage(message, "*");
  addEventListener("securitypolicyviolation", ({ blockedURI }) => {
    if (rewriteUrl(blockedURI) === blockedURI) notifyParent({ blockedURI });
  });
  let reportedPath;
  setInterval(() => {
    const path = location.pathname + location.search + location.hash;
    if (path !== reportedPath) notifyParent({ path: (reportedPath = path) });
  }, 300);
}`;

const SCRIPT_TAG = `<script src="${SCRIPT_PATH}"></script>`;
/** Everything that must precede the script tag: a byte order mark, comments, the doctype, `<html>` and `<head>`. */
const DOCUMENT_PROLOG =
  /^(\xef\xbb\xbf)?\s*(<!--.*?-->\s*)*(<!doctype[^>]*>\s*)?(<html[^>]*>\s*)?(<head(\s[^>]*)?>)?/is;
const MAX_BUFFERED_BYTES = 1024;

/** Inserts the script tag at the start of a page's head. Only the start of the page is buffered. */
export function createScriptInjector(): Transform {
  /** Decoded as latin1, which preserves the bytes of any encoding. Undefined once the tag has been inserted. */
  let buffered: string | undefined = "";

  function flushBuffer(): Buffer | undefined {
    const text = buffered;
    buffered = undefined;
    return text ? Buffer.from(text.replace(DOCUMENT_PROLOG, `$&${SCRIPT_TAG}`), "latin1") : undefined;
  }

  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      if (buffered === undefined) return done(null, chunk);
      buffered += chunk.toString("latin1");
      const hasProlog = buffered.length >= MAX_BUFFERED_BYTES || /<(head|body)\b[^>]*>/i.test(buffered);
      done(null, hasProlog ? flushBuffer() : undefined);
    },
    flush: (done) => done(null, flushBuffer()),
  });
}

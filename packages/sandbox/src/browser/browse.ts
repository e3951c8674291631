// Implements the `browse` tool: gives a browser the sandbox's network and uploads for one visit.
import { AppError } from "@glassbox/protocol";
import type { BrowseAction, SandboxClient } from "@glassbox/runner-protocol";
import { isLocalhostAlias } from "@glassbox/system";
import { formatEndpoint, getEndpoint, parseEndpoint, parseWebUrl } from "../network/endpoints.ts";
import { PROXY_USERNAME, type SandboxNetwork } from "../network/network.ts";
import type { SandboxServers } from "../servers.ts";
import type { SharedBrowser } from "./shared-browser.ts";
import { readUploadFiles, type UploadSource } from "./uploads.ts";
import { waitForServer } from "./wait-for-server.ts";

export function createBrowseClient(
  sharedBrowser: SharedBrowser,
  network: SandboxNetwork,
  servers: SandboxServers,
  workspace: UploadSource,
): SandboxClient["browsePage"] {
  return async ({ url: address, steps }, { signal, requestHostAccess }) => {
    const origin = address.startsWith("/") ? `http://localhost:${await waitForServer(servers, undefined, signal)}` : "";
    const url = parseWebUrl(origin + address);
    const endpoint = getEndpoint(url);
    const host = formatEndpoint(endpoint);
    // Only the page's own host can be approved, so that a font or an image never waits for a user.
    using session = network.openSession(
      async (request, requestSignal) => request.name === host && requestHostAccess(request, requestSignal),
      servers.connect,
    );

    async function ensureReachable(): Promise<void> {
      if (isLocalhostAlias(endpoint.host)) await waitForServer(servers, endpoint.port, signal);
      else if (!(await session.isAllowed(endpoint))) throw new AppError("sandbox_host_not_allowed", { host });
    }

    return await sharedBrowser.withBrowser(async (launchingBrowser) => {
      const [browser] = await Promise.all([launchingBrowser, ensureReachable()]);
      const actions: BrowseAction[] = [{ open: url.href }, ...steps];
      const proxy = { port: await network.getProxyPort(), username: PROXY_USERNAME, password: session.password };
      const { requestedUrls, ...result } = await browser.visitPage(
        { actions, proxy },
        { signal, readUploadFiles: (step) => readUploadFiles(workspace, actions[step]?.upload ?? []) },
      );
      const requestedHosts = requestedUrls.flatMap((text) => parseEndpoint(text) ?? []).map(formatEndpoint);
      const deniedHosts = session.listDeniedHosts().filter((name) => requestedHosts.includes(name));
      return { ...result, blocked: deniedHosts.map((value) => ({ kind: "host", value })) };
    });
  };
}

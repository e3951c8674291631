// The entry point of the process that drives Chromium on a remote machine. It serves the host's RPC on standard input
// and output, and exits when its input ends or Chromium does.
import { type Channel, createOutboundListeners, createTunnels, openChannel } from "@glassbox/runner-protocol";
import { launchChromium } from "./chromium.ts";
import { findBrowser } from "./find-browser.ts";
import type { BrowserHostRpc, BrowserRpc } from "./protocol.ts";
import type { RunningBrowser } from "./shared-browser.ts";
import type { UploadFile } from "./uploads.ts";

let browser: RunningBrowser;
let proxyPort: number;
const controllersByVisitId = new Map<number, AbortController>();
const tunnels = createTunnels(() => host);
const startListeners = createOutboundListeners(tunnels.open, (tunnelId, port) => host.acceptTunnel(tunnelId, port));
const exitProcess = (): never => process.exit();

const methods: BrowserRpc = {
  ...tunnels.handlers,
  async launchBrowser() {
    // Chromium's own sandbox cannot start in a restricted pod. The pod has no file or key, and serves one chat.
    [browser, proxyPort] = await Promise.all([launchChromium(findBrowser() ?? "chromium", false), startListeners([])]);
    void browser.exited.then(exitProcess);
    return browser.version;
  },
  visitPage(visitId, { actions, proxy }) {
    const controller = new AbortController();
    controllersByVisitId.set(visitId, controller);
    const readUploadFiles = async (step: number): Promise<UploadFile[]> =>
      (await host.readUploadFiles(visitId, step)).map(({ name, base64 }) => ({
        name,
        mimeType: "",
        buffer: Buffer.from(base64, "base64"),
      }));
    return browser
      .visitPage({ actions, proxy: { ...proxy, port: proxyPort } }, { signal: controller.signal, readUploadFiles })
      .finally(() => controllersByVisitId.delete(visitId));
  },
  cancelVisit: (visitId) => controllersByVisitId.get(visitId)?.abort(),
};

const host: Channel<BrowserHostRpc, BrowserRpc> = openChannel(methods, {
  input: process.stdin.on("end", exitProcess),
  output: process.stdout,
  onBroken: exitProcess,
});

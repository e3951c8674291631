// Launches Chromium on this machine. Its only route to the network is the proxy of a visit.
import { AppError } from "@glassbox/protocol";
import type { Browser } from "playwright-core";
import { getInstallCommand, isRunningInPod } from "../backends/system-packages.ts";
import { pickVariables } from "../host-environment.ts";
import { findBrowser } from "./find-browser.ts";
import type { RunningBrowser } from "./shared-browser.ts";
import { visitPage } from "./visit.ts";

/** Disables DNS, WebRTC over UDP and QUIC, which would bypass the proxy. */
const NETWORK_ISOLATION_FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--disable-quic",
];

export async function launchChromium(executablePath: string, hasSandbox: boolean): Promise<RunningBrowser> {
  const { chromium } = await import("playwright-core");
  const browser: Browser = await chromium
    .launch({
      executablePath,
      args: NETWORK_ISOLATION_FLAGS,
      // Requests from outside any context, such as the browser's telemetry, get a proxy that does not exist.
      proxy: { server: "http://proxy.invalid" },
      chromiumSandbox: hasSandbox,
      env: pickVariables(/^(PATH|HOME|TMPDIR|LANG|LC_.*|TZ|XDG_.*|FONTCONFIG_.*)$/),
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    .catch((cause: Error) => {
      const [reason = ""] = cause.message.match(/.*(sandbox|FATAL|error while).*/i) ?? cause.message.split("\n", 1);
      if (hasSandbox && isRunningInPod() && /sandbox|namespace/i.test(reason))
        throw new AppError("browser_unavailable_in_pod", undefined, { cause });
      throw new AppError("browser_launch_failed", { path: executablePath, reason }, { cause });
    });
  return {
    version: browser.version(),
    exited: new Promise((resolve) => browser.once("disconnected", resolve)),
    visitPage: (request, options) => visitPage(browser, request, options),
    close: () => browser.close(),
  };
}

/** The host has the user's files and keys, so its browser uses Chromium's own sandbox. That does not run as root. */
export async function launchHostBrowser(): Promise<RunningBrowser> {
  const executablePath = findBrowser();
  if (executablePath) return launchChromium(executablePath, process.getuid?.() !== 0);
  if (isRunningInPod()) throw new AppError("browser_unavailable_in_pod");
  throw new AppError("browser_not_found", { installCommand: getInstallCommand(["chromium"]) });
}

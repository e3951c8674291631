import { expect, onTestFinished, test, vi } from "vitest";
import { launchHostBrowser } from "./chromium.ts";

test.each([
  ["", "browser_not_found"],
  ["kubernetes.invalid", "browser_unavailable_in_pod"],
])("with KUBERNETES_SERVICE_HOST=%j, a missing browser is reported as %s", async (serviceHost, code) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("GLASSBOX_BROWSER", "/missing/chromium").stubEnv("KUBERNETES_SERVICE_HOST", serviceHost);
  await expect(launchHostBrowser()).rejects.toMatchObject({ code });
});

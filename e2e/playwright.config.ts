import { defineConfig } from "@playwright/test";
import { BROWSER_OPTIONS } from "./support/browser.ts";
import {
  GITEA_PATH,
  HAS_GIT_LFS,
  HAS_GPG,
  HAS_NETWORK_NAMESPACES,
  HAS_PODMAN,
  POSTGRES_BIN_DIRECTORY,
} from "./support/optional-programs.ts";

export default defineConfig({
  testMatch: "*.spec.ts",
  // These need a cluster, and have their own configuration.
  testIgnore: /e2e\/kubernetes\//,
  // These tests need programs that Glassbox does not require. `.ci/run` installs them.
  grepInvert: [
    ...(POSTGRES_BIN_DIRECTORY ? [] : [/@postgres/]),
    ...(HAS_PODMAN ? [] : [/@podman/]),
    ...(HAS_GIT_LFS ? [] : [/@lfs/]),
    ...(HAS_GPG ? [] : [/@gpg/]),
    ...(HAS_NETWORK_NAMESPACES ? [] : [/@netns/]),
    ...(GITEA_PATH ? [] : [/@gitea/]),
  ],
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only on its retry is listed as flaky in the report.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    locale: "en-US",
    // Without a GPU, a spinner costs CPU time in every frame.
    contextOptions: { reducedMotion: "reduce" },
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      ...BROWSER_OPTIONS,
      // Unlike localhost, this host name is not a secure context, so it behaves like plain HTTP on a LAN.
      args: ["--host-resolver-rules=MAP team.test 127.0.0.1"],
    },
  },
});

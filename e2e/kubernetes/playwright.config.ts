import { defineConfig } from "@playwright/test";
import baseConfig from "../playwright.config.ts";

export default defineConfig({
  ...baseConfig,
  testIgnore: [],
  // The longest tests start first.
  projects: [
    { name: "recovery", testMatch: "recovery.spec.ts" },
    { name: "features", testIgnore: "recovery.spec.ts" },
  ],
  // The tests mostly wait for the cluster.
  workers: 3,
  // On a broken cluster, every test would wait for its timeout.
  maxFailures: process.env.CI ? 1 : 0,
  timeout: 420_000,
  expect: { timeout: 180_000 },
});

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { openStore } from "@glassbox/store";
import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { openCredentialStore } from "./credentials.ts";

test("the OAuth client and tokens that 0.2.0-dev stored are found", async () => {
  using directory = createTempDirectory();
  const archivePath = join(import.meta.dirname, "../../../../e2e/homes/0.2.0-dev/files.tar.gz");
  execFileSync("tar", ["-xzf", archivePath], { cwd: directory.root });
  await using store = await openStore(directory.resolvePath("data/glassbox.db"));
  const { tracker } = JSON.parse(directory.readText("data/config.json")).mcpServers;
  expect(await openCredentialStore(store.settings, "/tracker", tracker).read()).toMatchObject({
    client: { client_id: expect.any(String) },
    tokens: { access_token: expect.any(String), refresh_token: expect.any(String) },
  });
});

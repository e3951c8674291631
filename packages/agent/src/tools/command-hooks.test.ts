import { execFile } from "node:child_process";
import { chmodSync } from "node:fs";
import { promisify } from "node:util";
import { createTempDirectory, mockCommand } from "@glassbox/testing";
import { expect, test, vi } from "vitest";
import { createTestChat } from "../testing/test-chat.fixture.ts";

test.each([
  ["cd app && ./gradlew build", "download\nwrapper build\n"],
  ["set -eu; (cd app; CI=1 sh gradlew test 2>&1 | cat)", "download\nwrapper test\n"],
  ["app/gradlew a; app/gradlew b", "download\nwrapper a\nwrapper b\n"],
  ["chmod +x app/gradlew; false; echo $? $LINENO gradlew >>log", `1 1 gradlew\n`],
])("run_command %j logs %j", async (script, expected) => {
  const { model, workspace, runTurn } = await createTestChat();
  const executeCommand = vi.spyOn(workspace.client, "executeCommand");
  model.enqueueResponses(mockCommand(script));
  await runTurn();
  const { argv = [], env } = executeCommand.mock.calls[0]?.[0] ?? {};

  using directory = createTempDirectory();
  directory.writeFiles({
    "app/gradlew": '#!/bin/sh\necho "wrapper $*" >>"$LOG_PATH"\n',
    "app/gradle/wrapper/gradle-wrapper.properties":
      "distributionUrl=https\\://services.gradle.org/distributions/gradle-9.3.1-bin.zip\n",
    "bin/curl": '#!/bin/sh\necho download >>"$LOG_PATH"\n',
  });
  for (const path of ["app/gradlew", "bin/curl"]) chmodSync(directory.resolvePath(path), 0o755);
  await promisify(execFile)("bash", ["--norc", ...argv.slice(1)], {
    cwd: directory.root,
    env: {
      ...env,
      PATH: `${directory.resolvePath("bin")}:/usr/bin:/bin:/sbin`,
      LOG_PATH: directory.resolvePath("log"),
      GRADLE_USER_HOME: directory.resolvePath("home"),
      GRADLE_RELAY_PROXY: "http://127.0.0.1:1",
    },
  });
  expect(directory.readText("log")).toBe(expected);
});

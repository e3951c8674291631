import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync } from "node:fs";
import { promisify } from "node:util";
import { createTempDirectory, type TestDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { WRAPPER_SCRIPT } from "./gradle-wrapper.ts";

const PROXY_VARIABLES = { GRADLE_RELAY_PROXY: "http://127.0.0.1:1" };

/** Runs a mock wrapper, with a mock curl that saves its URL as the download. Returns the wrapper's output. */
async function runWrapper(directory: TestDirectory, url: string, variables: object = PROXY_VARIABLES): Promise<string> {
  directory.writeFiles({
    gradlew: 'echo "wrapper $*"',
    "gradle/wrapper/gradle-wrapper.properties": `distributionUrl=${url.replace(":", "\\:")}\r\n`,
    "bin/curl": '#!/bin/sh\necho "$6" >"$5"\necho "$6" >>requests.log\n',
  });
  chmodSync(directory.resolvePath("bin/curl"), 0o755);
  const env = { PATH: `${directory.resolvePath("bin")}:/usr/bin:/bin:/sbin`, GRADLE_USER_HOME: "home", ...variables };
  const args = ["--norc", "-c", WRAPPER_SCRIPT, "bash", "./gradlew", "test"];
  return (await promisify(execFile)("bash", args, { cwd: directory.root, env })).stdout;
}

test.each(["6.3-bin", "8.14.3-all", "9.0.0-rc-1-bin"])(
  "gradle-%s is downloaded once, to the wrapper's path",
  async (version) => {
    using directory = createTempDirectory();
    const url = `https://services.gradle.org/distributions/gradle-${version}.zip`;
    const hash = BigInt(`0x${createHash("md5").update(url).digest("hex")}`).toString(36);
    expect([await runWrapper(directory, url), await runWrapper(directory, url)]).toEqual(
      Array(2).fill("wrapper test\n"),
    );
    const download = directory.readText(`home/wrapper/dists/gradle-${version}/${hash}/gradle-${version}.zip`);
    expect([download, directory.readText("requests.log")]).toEqual(
      Array(2).fill(`http://download-relay.invalid/${url}\n`),
    );
  },
);

test.each([
  ["a mirror", "https://mirror.example.test/gradle-9.3.1-bin.zip", PROXY_VARIABLES],
  ["no sandbox", "https://services.gradle.org/distributions/gradle-9.3.1-bin.zip", {}],
])("with %s, the download is left to the wrapper", async (_, url, variables) => {
  using directory = createTempDirectory();
  directory.writeFiles({ "requests.log": "" });
  expect([await runWrapper(directory, url, variables), directory.readText("requests.log")]).toEqual([
    "wrapper test\n",
    "",
  ]);
});

import { once } from "node:events";
import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createShellLauncher, type ShellLauncher } from "./shell-launcher.ts";

const workingDirectory = realpathSync(tmpdir());

async function runCommand(launchShell: ShellLauncher, argv: string[], env?: Record<string, string>) {
  const shell = await launchShell({ id: "abc", argv, env, workingDirectory });
  const [output, [exitCode]] = await Promise.all([text(shell.stdout), once(shell, "exit")]);
  return { output, exitCode, isStandby: shell.stdin !== null };
}

async function createWarmLauncher(): Promise<ShellLauncher> {
  const launchShell = createShellLauncher(undefined, true);
  await runCommand(launchShell, ["true"]);
  await setImmediate();
  return launchShell;
}

test.runIf(process.platform === "linux")("a standby shell runs a command as a new shell does", async () => {
  const launchShell = await createWarmLauncher();
  const argv = [
    "bash",
    "-c",
    "pwd; env | grep -vE '^(GLASSBOX_OUTPUT|OLDPWD)' | sort; cat; echo failed > /dev/stderr; exit 3",
  ];
  const env = { FIRST: "1", LC_ALL: "missing" };
  const expected = await runCommand(createShellLauncher(undefined, false), argv, env);
  expect(expected).toMatchObject({ exitCode: 3, isStandby: false });
  expect(await runCommand(launchShell, argv, env)).toEqual({ ...expected, isStandby: true });
  expect((await runCommand(launchShell, ["printenv", "FIRST"])).exitCode).toBe(1);
});

test.runIf(process.platform === "linux")("a standby shell passes any argument and value unchanged", async () => {
  const launchShell = await createWarmLauncher();
  const word = fc.string({ unit: fc.constantFrom(..."'\"\\$`;{}= \n\t!#*\x01\x7fa中😀") });
  const property = fc.asyncProperty(word, word, async (argument, VALUE) => {
    const result = await runCommand(launchShell, ["sh", "-c", 'printf "%s|%s" "$0" "$VALUE"', argument], { VALUE });
    expect(result).toEqual({ output: `${argument}|${VALUE}`, exitCode: 0, isStandby: true });
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each(["a.b", "BASH_ENV"])("a command with the variable %s gets a new shell", async (name) => {
  const result = await runCommand(await createWarmLauncher(), ["printenv", name], { [name]: "/dev/null" });
  expect(result).toEqual({ output: "/dev/null\n", exitCode: 0, isStandby: false });
});

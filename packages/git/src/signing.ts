// Signs commits and tags with the user's key, which never enters the sandbox. Git in the sandbox runs a relay script as
// its gpg.program. The script sends the object to the host, which signs it as the user's own git would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempDisposable, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { AppError, getErrorMessage, isAppError } from "@glassbox/protocol";
import {
  expandHomeDirectory,
  type GitConfig,
  getConfigValue,
  isConfigEnabled,
  listConfigEntries,
  writeIfChanged,
} from "./config.ts";

/** Long enough to type a passphrase or to touch a hardware key. */
const SIGNING_TIMEOUT_MS = 120_000;
const MAX_OBJECT_BYTES = 2 ** 20;
const COMMIT_OR_TAG = /^(tree [\da-f]+\n|object [\da-f]+\ntype )/;
const SIGNING_SWITCHES = ["commit.gpgsign", "tag.gpgsign", "tag.forcesignannotated"];
const KEY_SETTINGS = ["user.signingkey", "gpg.format"];
const DEFAULT_PROGRAMS: Record<string, string> = { openpgp: "gpg", x509: "gpgsm", ssh: "ssh-keygen" };

/** Git embeds whatever signature this prints, so the sandbox's format is always openpgp, whatever the user's is. */
const RELAY_SCRIPT = String.raw`#!/usr/bin/env bash
set -- $GLASSBOX_PROXY_ACCESS
exec 3<> "/dev/tcp/127.0.0.1/$1" || exit
printf 'CONNECT localhost:1 HTTP/1.1\r\nHost: localhost:1\r\nProxy-Authorization: Basic %s\r\n\r\n' "$2" >&3
while IFS= read -r line <&3 && [ "$line" != $'\r' ]; do :; done
{ cat; printf '\0'; } >&3
read -r status <&3 && [ "$status" = signed ] || exit 1
cat <&3
printf '\n[GNUPG:] SIG_CREATED \n' >&2
`;

export interface Signer {
  /** The global options that make git use the relay. */
  gitOptions: string[];
  onHostConnection(connection: Duplex): void;
  /** Returns the reason of the latest failure to sign, which git does not print. */
  getFailure(): AppError | undefined;
}

async function runSigningProgram(program: string, args: string[], input: Buffer): Promise<string> {
  // Without a controlling terminal, a passphrase is requested through an agent instead of on the server's console.
  const child = spawn(program, args, { cwd: "/", detached: true, timeout: SIGNING_TIMEOUT_MS });
  // A program that exits without reading its input is reported by its exit code.
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  if (child.exitCode === 0) return stdout;
  const reason = stderr.replace(/^\[GNUPG:\].*\n/gm, "").trim() || `${program}: ${child.exitCode ?? child.signalCode}`;
  throw new AppError("git_signing_failed", { reason });
}

/** `key` is a path, or a public key whose private half is in the user's agent. */
async function signWithSsh(program: string, key: string, object: Buffer): Promise<string> {
  await using workDirectory = await mkdtempDisposable(join(tmpdir(), "glassbox-signing-"));
  const objectPath = join(workDirectory.path, "object");
  const publicKey = key.match(/^(?:key::|(?=ssh-))(.*)/s)?.[1];
  const keyPath = publicKey ? join(workDirectory.path, "key.pub") : expandHomeDirectory(key);
  if (publicKey) await writeFile(keyPath, publicKey);
  await writeFile(objectPath, object);
  const agentFlags = publicKey ? ["-U"] : [];
  await runSigningProgram(
    program,
    ["-Y", "sign", "-n", "git", "-f", keyPath, ...agentFlags, objectPath],
    Buffer.alloc(0),
  );
  return await readFile(`${objectPath}.sig`, "utf8");
}

/** Only the user's own config selects the key and the program, because a command may have written the repository's. */
async function signObject(object: Buffer, { user, repository }: GitConfig): Promise<string> {
  const getUserValue = (key: string): string | undefined => getConfigValue(user, key);
  const hasUserConsent = getUserValue("user.signingkey") || SIGNING_SWITCHES.some((key) => isConfigEnabled(user, key));
  const hasOwnKey = KEY_SETTINGS.some(
    (key) => ![undefined, getUserValue(key)].includes(getConfigValue(repository, key)),
  );
  if (!hasUserConsent || hasOwnKey) throw new AppError("git_signing_key_untrusted");
  if (!COMMIT_OR_TAG.test(object.toString("latin1", 0, 200))) throw new AppError("git_signing_object_invalid");

  const format = getUserValue("gpg.format") ?? "openpgp";
  const configuredProgram =
    getUserValue(`gpg.${format}.program`) ?? (format === "openpgp" && getUserValue("gpg.program"));
  const program = expandHomeDirectory(configuredProgram || (DEFAULT_PROGRAMS[format] ?? "gpg"));
  const key = getUserValue("user.signingkey");
  if (format !== "ssh") {
    const identity = `${getUserValue("user.name")} <${getUserValue("user.email")}>`;
    return runSigningProgram(program, ["--status-fd=2", "-bsau", key ?? identity], object);
  }
  if (!key) throw new AppError("git_signing_key_untrusted");
  return signWithSsh(program, key, object);
}

/** Reads up to the NUL that ends the relay's request, and leaves `connection` open. */
async function readObject(connection: Duplex): Promise<Buffer> {
  let object = Buffer.alloc(0);
  for await (const chunk of connection.iterator({ destroyOnReturn: false })) {
    object = Buffer.concat([object, chunk]);
    if (object.at(-1) === 0) return object.subarray(0, -1);
    if (object.length > MAX_OBJECT_BYTES) break;
  }
  throw new AppError("git_signing_object_invalid");
}

/** Throws if `args` turn off the signing that `config` requires. */
export function assertSigningKept(args: string[], config: GitConfig): void {
  const disablesSigning = args.some((arg) => /^(--no-gpg-sign|commit\.gpgsign=(false|no|off|0|))$/i.test(arg));
  if (disablesSigning && isConfigEnabled(listConfigEntries(config), "commit.gpgsign"))
    throw new AppError("git_signing_required");
}

/** Returns undefined if nothing in `config` concerns signing. Writes the relay script to `configDirectory`. */
export function createSigner(config: GitConfig, configDirectory: string): Signer | undefined {
  const entries = listConfigEntries(config);
  const enabledSwitches = SIGNING_SWITCHES.filter((key) => isConfigEnabled(entries, key));
  if (!enabledSwitches.length && !getConfigValue(entries, "user.signingkey")) return undefined;
  const relayPath = join(configDirectory, "sign");
  writeIfChanged(relayPath, Buffer.from(RELAY_SCRIPT), 0o755);
  let failure: AppError | undefined;

  async function serveRequest(connection: Duplex): Promise<void> {
    try {
      connection.end(`signed\n${await signObject(await readObject(connection), config)}`);
    } catch (error) {
      failure = isAppError(error) ? error : new AppError("git_signing_failed", { reason: getErrorMessage(error) });
      connection.end("failed\n");
    }
  }

  const settings = [...enabledSwitches.map((key) => `${key}=true`), "gpg.format=openpgp", `gpg.program=${relayPath}`];
  return {
    gitOptions: settings.flatMap((setting) => ["-c", setting]),
    onHostConnection: (connection) => void serveRequest(connection),
    getFailure: () => failure,
  };
}

// Infers from a command's output what the sandbox denied it. The kernel does not report that.
import { existsSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { SandboxViolation } from "@glassbox/protocol";
import { isWithin, readListeningSockets, resolveRealPath, tryOrDefault } from "@glassbox/system";
import type { Endpoint } from "../network/endpoints.ts";
import { findMount, isSystemPath, type Mount } from "../policies/mounts.ts";
import { mapToCopy, type SourceTree } from "../source-tree.ts";

export interface ViolationContext {
  command: string;
  output: string;
  hasFailed: boolean;
  cwd: string;
  mounts: Mount[];
  /** The user's home, then Glassbox's home. */
  forbiddenRoots: string[];
  /** Present for an isolated checkout. */
  source?: Pick<SourceTree, "path" | "copyPath">;
  forwardedPorts: number[];
  /** The registries for which the user has credentials but no grant. */
  ungrantedRegistries: string[];
}

const READ_ONLY_ERROR =
  /Read-only file system|EROFS|Device or resource busy|EBUSY|Operation not permitted|只读文件系统/i;
const NOT_FOUND_ERROR = /No such file|ENOENT|Cannot find module|does not exist|not found|没有那个文件/i;
const CONNECTION_ERROR =
  /ECONNREFUSED|Connection refused|(?:Failed|Couldn't|could not|Can't) (?:to )?(?:connect|reach)|PGSQL|拒绝连接/i;
const UNREACHABLE_ERROR = /ENETUNREACH|Network is unreachable|网络不可达/i;
const DNS_ERROR =
  /\b(?:EAI_AGAIN|ENOTFOUND|UnknownHostException)\b|Temporary failure in name resolution|ould not (?:resolve|translate) host/;
const AUTHORIZATION_ERROR = /\bE?40[13]\b|ENEEDAUTH|Unauthorized/;
/** The messages in which git reports a read-only .git without the path, or without the system's error text. */
const GIT_WRITE_ERROR =
  /^(?:(?:fatal|error): |(?:致命)?错误：).*(?:cannot lock ref|无法创建临时文件|unable to create directory for|unable to create temporary file|could not lock config|[Uu]nable to write (?:new )?index|could not write index|could not create leading directories of '[^']*\.git\/)/m;
const PATH_PATTERN = /(?<![\w.:/~-])(?:\.\.)?\/[^\s'"`‘’:,;()]+|[^\s'"`‘’:,;()]*\.git(?=[/\s'"`’:]|$)/g;
const PORT_PATTERN = /(?:\b([a-z\d][\w.-]{0,80}|::1)"?(?::|,? port )|port |PGSQL\.|-p ?)(\d{2,5})\b/gi;
/** An error line often begins with the path of the program that prints it. */
const PROGRAM_PREFIX = /^\S+: (?=.*: )/;

const MAX_VIOLATIONS = 4;
const MAX_PATHS_PER_LINE = 4;
const MAX_ERROR_LINES = 20;
const MAX_LINE_LENGTH = 1000;

/** Whether `directory` is too sensitive to suggest a grant for. */
function isPrivateDirectory(directory: string, forbiddenRoots: string[]): boolean {
  const isDotDirectoryIn = (root: string): boolean => /^\.[^.]/.test(relative(root, directory));
  return (
    forbiddenRoots.some((root) => isWithin(directory, root) || isDotDirectoryIn(root)) ||
    isSystemPath(directory) ||
    isWithin(forbiddenRoots.at(-1) ?? "", directory)
  );
}

function detectPathViolation(
  printedPath: string,
  isWrite: boolean,
  { cwd, mounts, forbiddenRoots, source }: ViolationContext,
): SandboxViolation | undefined {
  if (/(^|\/)\.git(\/|$)/.test(printedPath)) return isWrite ? { kind: "git", value: printedPath } : undefined;
  const path = resolve(cwd, printedPath);
  const access = findMount(mounts, path)?.access ?? (isSystemPath(path) ? "read" : "hidden");
  if (access === "write" || (access === "read" && !isWrite) || /^\/(proc|dev|run|var\/run)\b/.test(path))
    return undefined;

  const existingPath = [path, dirname(path)].find(existsSync);
  if (!existingPath) return undefined;
  const directory = resolveRealPath(statSync(existingPath).isDirectory() ? existingPath : dirname(existingPath));
  // Reading a file that the host lacks too is no violation if its directory is inside a mount or contains one.
  const isMissingOnHost = existingPath !== path && !isWrite;
  if (isMissingOnHost && (findMount(mounts, existingPath) || mounts.some((mount) => isWithin(directory, mount.path))))
    return undefined;
  // A grant names the original, and makes its copy readable.
  const grantPath =
    source && !isWrite ? mapToCopy({ path: source.copyPath, copyPath: source.path }, directory) : directory;
  if (isPrivateDirectory(grantPath, forbiddenRoots)) return { kind: "private", value: printedPath };
  return { kind: isWrite ? "writable-folder" : "folder", value: grantPath };
}

function detectFilesystemViolations(context: ViolationContext): SandboxViolation[] {
  const errorLines = context.output
    .split("\n")
    .filter((line) => READ_ONLY_ERROR.test(line) || NOT_FOUND_ERROR.test(line));
  return errorLines.slice(0, MAX_ERROR_LINES).flatMap((line) => {
    const isWrite = READ_ONLY_ERROR.test(line) || /\bmkdir\b|cannot create/.test(line);
    const paths = line.slice(0, MAX_LINE_LENGTH).replace(PROGRAM_PREFIX, "").match(PATH_PATTERN) ?? [];
    // A file system call throws for text that only resembles a path.
    return paths
      .slice(0, MAX_PATHS_PER_LINE)
      .flatMap((path) => tryOrDefault(() => detectPathViolation(path, isWrite, context)) ?? []);
  });
}

const parseEndpoints = (text: string): Endpoint[] =>
  Array.from(text.matchAll(PORT_PATTERN), ([, host = "", port]) => ({ host, port: Number(port) }));

function detectHostPortViolations({
  command,
  output,
  hasFailed,
  forwardedPorts,
}: ViolationContext): SandboxViolation[] {
  // A pipeline or a list can hide a failure. A single command that succeeded has only quoted the error text.
  if (!(hasFailed || /[|;\n]/.test(command)) || !CONNECTION_ERROR.test(output)) return [];
  const hostPorts = new Set(readListeningSockets().values());
  return parseEndpoints(`${output}\n${command}`)
    .filter(({ port }) => hostPorts.has(port) && !forwardedPorts.includes(port))
    .map(({ port }) => ({ kind: "port", value: String(port) }));
}

function detectRoutingViolations({ output, hasFailed }: ViolationContext): SandboxViolation[] {
  const errorLines = output.split("\n").filter((line) => UNREACHABLE_ERROR.test(line));
  const endpoints = parseEndpoints(errorLines.join("\n")).filter(
    ({ host }) => /^\d+(\.\d+){3}$/.test(host) && host !== "0.0.0.0",
  );
  if (endpoints.length) return endpoints.map(({ host, port }) => ({ kind: "port", value: `${host}:${port}` }));
  return hasFailed && (errorLines.length || DNS_ERROR.test(output)) ? [{ kind: "network", value: "" }] : [];
}

function detectRegistryViolations({ output, hasFailed, ungrantedRegistries }: ViolationContext): SandboxViolation[] {
  if (!hasFailed || !AUTHORIZATION_ERROR.test(output)) return [];
  const printedHosts = ungrantedRegistries.filter((host) => output.includes(host));
  // npm does not always name the registry that rejected it.
  const hosts = !printedHosts.length && /npm/i.test(output) ? ungrantedRegistries : printedHosts;
  return hosts.map((value) => ({ kind: "registry", value }));
}

export function detectViolations(input: ViolationContext): SandboxViolation[] {
  const context = { ...input, output: stripVTControlCharacters(input.output) };
  const violations = [
    ...detectHostPortViolations(context),
    ...detectRoutingViolations(context),
    ...detectRegistryViolations(context),
    ...detectFilesystemViolations(context),
  ];
  // `git stash` prints nothing when .git is read-only.
  const isSilentGitFailure = context.hasFailed && /\bgit stash\b/.test(context.command);
  if (isSilentGitFailure || GIT_WRITE_ERROR.test(context.output)) violations.push({ kind: "git", value: ".git" });
  const getKey = ({ kind, value }: SandboxViolation): string => (kind === "git" ? kind : `${kind} ${value}`);
  return [...new Map(violations.map((violation) => [getKey(violation), violation])).values()].slice(0, MAX_VIOLATIONS);
}

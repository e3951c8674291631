import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { AppError, type ErrorInfo } from "@glassbox/protocol";
import { rgPath } from "@vscode/ripgrep";
import { type Mount, omitRedundantMounts } from "../policies/mounts.ts";
import type { Diagnosis, SandboxBackend } from "./backend.ts";
import { spawnRunner } from "./spawn-runner.ts";

export interface ContainerSettings {
  engine: "docker" | "podman";
  image: string;
  memory: string;
  cpus: string;
  maxProcesses: string;
  /** Additional flags for the engine's `run` command. */
  flags: string[];
}

const ISOLATION_FLAGS = [
  ...["--rm", "--interactive", "--init", "--pull=never", "--log-driver=none", "--network=none", "--read-only"],
  ...["--cap-drop=ALL", "--security-opt=no-new-privileges", "--security-opt=label=disable"],
  ...["--tmpfs=/tmp:exec,mode=1777", "--workdir=/", "--entrypoint=node"],
];

export const MIN_NODE_VERSION = 26;
const OUTDATED_NODE_MESSAGE = "unsupported Node.js version";
/** A separate module, because an older Node may fail to parse the runner's bundle before any check in it can run. */
const VERSION_CHECK = `if (parseInt(process.versions.node) < ${MIN_NODE_VERSION}) { console.error("${OUTDATED_NODE_MESSAGE}"); process.exit(1); }`;
const VERSION_CHECK_FLAG = `--import=data:text/javascript,${encodeURIComponent(VERSION_CHECK)}`;

/** The value of --mount is a row of CSV. */
const quoteCsvField = (field: string): string => (/[",\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field);

function listMountFields({ path, access, source = path }: Mount, engine: ContainerSettings["engine"]): string[] {
  // By default, Podman copies the content that a tmpfs covers into it.
  if (access === "hidden" && statSync(path).isDirectory())
    return ["type=tmpfs", `target=${path}`, "readonly", ...(engine === "podman" ? ["notmpcopyup"] : [])];
  const fields = ["type=bind", `source=${access === "hidden" ? "/dev/null" : source}`, `target=${path}`];
  return access === "write" ? fields : [...fields, "readonly"];
}

function buildRunFlags({ engine, memory, cpus, maxProcesses, flags }: ContainerSettings, mounts: Mount[]): string[] {
  const uid = process.getuid?.();
  return [
    ...ISOLATION_FLAGS,
    `--user=${uid}:${process.getgid?.()}`,
    ...(engine === "podman" && uid ? ["--userns=keep-id"] : []),
    ...[`--memory=${memory}`, `--memory-swap=${memory}`, `--cpus=${cpus}`, `--pids-limit=${maxProcesses}`],
    // By default, Podman passes the server's proxy variables to the container.
    ...(engine === "podman" ? ["--http-proxy=false"] : []),
    ...omitRedundantMounts(mounts).map(
      (mount) => `--mount=${listMountFields(mount, engine).map(quoteCsvField).join(",")}`,
    ),
    ...flags,
  ];
}

function diagnoseContainer({ engine, image }: ContainerSettings, reason: ErrorInfo): Diagnosis {
  if (/ENOENT/.test(reason.message))
    return {
      cause: new AppError("sandbox_engine_missing", { engine }),
      hint: new AppError("sandbox_hint_install_engine"),
    };
  const minVersion = MIN_NODE_VERSION;
  const hint = new AppError("sandbox_hint_image_requirements", { minVersion });
  // Node has --import from 18.18.
  if (reason.message.includes(OUTDATED_NODE_MESSAGE) || reason.message.includes("bad option: --import"))
    return { cause: new AppError("sandbox_image_node_outdated", { image, minVersion }), hint };
  const cause = new AppError("sandbox_start_failed", { reason });
  if (/image not known|no such image|unable to find image/i.test(reason.message))
    return { cause, hint: new AppError("sandbox_hint_run_command", { command: `${engine} pull ${image}` }) };
  return { cause, hint };
}

export function createContainerBackend(settings: ContainerSettings): SandboxBackend {
  const { engine, image } = settings;
  return {
    name: engine === "docker" ? "Docker" : "Podman",
    isSandboxed: true,
    usesHostPrograms: false,
    canRemapPaths: true,
    // The bundled ripgrep is statically linked, but only for the host's operating system.
    ripgrepPath: process.platform === "linux" ? rgPath : "rg",
    diagnose: (reason) => diagnoseContainer(settings, reason),

    async start({ mounts, runnerPath }) {
      const name = `glassbox-${randomBytes(6).toString("hex")}`;
      const args = ["run", `--name=${name}`, ...buildRunFlags(settings, mounts), image, VERSION_CHECK_FLAG, runnerPath];
      return spawnRunner(engine, args, {
        env: process.env,
        kill: (child) => execFile(engine, ["kill", name], () => child.kill("SIGKILL")),
      });
    },
  };
}

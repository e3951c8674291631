// Detects the programs that some tests need but Glassbox does not.
import { spawnSync } from "node:child_process";

const runShell = (script: string): string => spawnSync("sh", ["-c", script], { encoding: "utf8" }).stdout.trim();

/** The directory with PostgreSQL's server programs, or "" if they are not installed. */
export const POSTGRES_BIN_DIRECTORY = runShell("ls /usr/lib/postgresql/*/bin/initdb | tail -n 1 | xargs -r dirname");

/** The path of Gitea, or "" if it is not installed. */
export const GITEA_PATH = process.env.GLASSBOX_TEST_GITEA ?? runShell("command -v gitea");

export const HAS_MAVEN = runShell("command -v mvn") !== "";
export const HAS_GRADLE = runShell("command -v gradle") !== "";
export const HAS_GIT_LFS = runShell("command -v git-lfs") !== "";
export const HAS_GPG = runShell("command -v gpg && command -v gpg-agent").includes("gpg-agent");

/** Whether Podman can run containers with resource limits for this user. */
export const HAS_PODMAN = process.getuid?.() === 0 && runShell("command -v podman && command -v runc").includes("runc");

/** Whether this user can create network namespaces and connect them. */
export const HAS_NETWORK_NAMESPACES = runShell("unshare --net ip link add type veth && command -v nsenter") !== "";

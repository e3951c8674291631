import which from "which";

const INSTALL_COMMANDS: Record<string, string[]> = {
  "apt-get": ["apt-get update", "apt-get install -y"],
  dnf: ["dnf install -y"],
  pacman: ["pacman -S --needed --noconfirm"],
  zypper: ["zypper install -y"],
  apk: ["apk add"],
};
const PROGRAMS_BY_PACKAGE = { bubblewrap: "bwrap", bash: "bash" };

export const findProgram = (name: string): string | undefined => which.sync(name, { nothrow: true }) ?? undefined;

/** A package cannot be installed in a pod's read-only root file system, and would not survive a restart. */
export const isRunningInPod = (): boolean => Boolean(process.env.KUBERNETES_SERVICE_HOST);

/** Returns the shell command that installs `packages`, or undefined if no known package manager is on PATH. */
export function getInstallCommand(packages: string[]): string | undefined {
  const commands = Object.entries(INSTALL_COMMANDS).find(([program]) => findProgram(program))?.[1];
  const sudo = process.getuid?.() === 0 ? "" : "sudo ";
  return commands && `${commands.map((command) => sudo + command).join(" && ")} ${packages.join(" ")}`;
}

/** Lists the system packages that the sandbox needs and that are not installed. */
export function findMissingPackages(): string[] {
  if (process.platform !== "linux") return [];
  return Object.entries(PROGRAMS_BY_PACKAGE).flatMap(([name, program]) => (findProgram(program) ? [] : [name]));
}

// Locates ripgrep and node-pty's addon for a pod, whose platform can differ from the server's.
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { AppError, getErrorMessage } from "@glassbox/protocol";
import { rgPath } from "@vscode/ripgrep";
import { findPtyDirectory } from "../pty-addon.ts";

const DOWNLOAD_TIMEOUT_MS = 120_000;

interface Binaries {
  ripgrepPath: string;
  ptyAddonPath: string | undefined;
}

const getInstalledVersion = (packageName: string): string =>
  JSON.parse(readFileSync(findPackageJSON(packageName, import.meta.url) ?? "", "utf8")).version;

/** Downloads the npm packages for Linux on `architecture` into `cacheDirectory`, unless they are there. */
async function downloadBinaries(architecture: string, cacheDirectory: string): Promise<Binaries> {
  const versions = ["@vscode/ripgrep", "@lydell/node-pty"].map(getInstalledVersion);
  const [ripgrepPackage, ptyPackage] = [
    `@vscode/ripgrep-linux-${architecture}`,
    `@lydell/node-pty-linux-${architecture}`,
  ];
  const prefix = join(cacheDirectory, [architecture, ...versions].join("-"));
  const binaries = {
    ripgrepPath: join(prefix, "node_modules", ripgrepPackage, "bin/rg"),
    ptyAddonPath: join(prefix, "node_modules", ptyPackage, "pty.node"),
  };
  // npm writes the lockfile last.
  if (existsSync(join(prefix, "node_modules/.package-lock.json"))) return binaries;
  // Without --force, npm refuses a package for another platform.
  const flags = ["--force", "--ignore-scripts", "--no-audit", "--loglevel=error", `--prefix=${prefix}`];
  const packages = [ripgrepPackage, ptyPackage].map((name, index) => `${name}@${versions[index]}`);
  try {
    await promisify(execFile)("npm", ["install", ...flags, ...packages], { timeout: DOWNLOAD_TIMEOUT_MS });
    return binaries;
  } catch (error) {
    throw new AppError("kubernetes_binaries_unavailable", { architecture, reason: getErrorMessage(error) });
  }
}

/** `architecture` is the pod's `process.arch`. */
export async function locateBinaries(architecture: string, cacheDirectory: string): Promise<Binaries> {
  if (process.platform !== "linux" || architecture !== process.arch)
    return downloadBinaries(architecture, cacheDirectory);
  const ptyDirectory = findPtyDirectory();
  return { ripgrepPath: rgPath, ptyAddonPath: ptyDirectory && join(ptyDirectory, "pty.node") };
}

// Copies programs into pods: the runner's bundle, ripgrep and node-pty's addon, or the browser's script and Playwright.
import { readdir } from "node:fs/promises";
import { findPackageJSON } from "node:module";
import { dirname, join, relative } from "node:path";
import { AppError } from "@glassbox/protocol";
import { LRUCache } from "lru-cache";
import { MIN_NODE_VERSION } from "../backends/container.ts";
import type { RemotePrograms } from "../remote/backend.ts";
import { locateBinaries } from "./binaries.ts";
import { PROGRAM_DIRECTORY } from "./container-scripts.ts";
import { collectOutput } from "./exec.ts";
import type { Pod } from "./pod.ts";
import type { PodContainer } from "./pod-file.ts";
import { createProgramArchive, EXTRACT_SCRIPT } from "./program-archive.ts";
import type { KubernetesOptions } from "./settings.ts";

export const BROWSER_SCRIPT_NAME = "browser-process.mjs";

const IMAGE_CHECK = `git --version >/dev/null && exec node -p 'process.versions.node + " " + process.arch'`;

interface Upload {
  archive: Buffer;
  programs: RemotePrograms;
}

/** Returns the pod's `process.arch`. Throws if `image` lacks a required program. */
async function inspectImage(pod: Pod, image: string): Promise<string> {
  const createError = (reason: string): AppError =>
    new AppError("kubernetes_image_unusable", { image, minVersion: MIN_NODE_VERSION, reason });
  const output = await collectOutput(await pod.exec("mirror", ["bash", "-c", IMAGE_CHECK]), createError);
  const [, majorVersion, architecture] = output.match(/^(\d+)\S* (\w+)$/) ?? [];
  if (!architecture || Number(majorVersion) < MIN_NODE_VERSION) throw createError(`Node.js ${output}`);
  return architecture;
}

/** Returns the path of each file in `directory` by its relative path. */
async function listFiles(directory: string): Promise<[name: string, path: string][]> {
  return (await readdir(directory, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [relative(directory, path), path]);
}

async function uploadArchive(pod: Pod, container: PodContainer, archive: Buffer): Promise<void> {
  const extraction = await pod.exec(container, [
    "node",
    "-e",
    EXTRACT_SCRIPT,
    PROGRAM_DIRECTORY,
    String(archive.length),
  ]);
  extraction.stream.write(archive);
  await collectOutput(extraction, (reason) => new AppError("kubernetes_upload_failed", { pod: pod.name, reason }));
}

export async function installBrowserPrograms(pod: Pod, { programDirectory }: KubernetesOptions): Promise<void> {
  const playwrightFiles = (await listFiles(dirname(findPackageJSON("playwright-core", import.meta.url) ?? "")))
    .filter(([name]) => !/^(types|lib\/vite)\//.test(name))
    .map(([name, path]) => [`node_modules/playwright-core/${name}`, path]);
  const archive = await createProgramArchive({
    ...Object.fromEntries(playwrightFiles),
    [BROWSER_SCRIPT_NAME]: join(programDirectory, BROWSER_SCRIPT_NAME),
  });
  await uploadArchive(pod, "browser", archive);
}

async function createUpload(
  { programDirectory, cacheDirectory }: KubernetesOptions,
  architecture: string,
): Promise<Upload> {
  const { ripgrepPath, ptyAddonPath } = await locateBinaries(architecture, cacheDirectory);
  // A code cache is specific to the server's build of Node.
  const bundleFiles = (await listFiles(programDirectory)).filter(
    ([name]) => !name.startsWith("code-cache/") && name !== BROWSER_SCRIPT_NAME,
  );
  const archive = await createProgramArchive({
    ...Object.fromEntries(bundleFiles),
    rg: ripgrepPath,
    ...(ptyAddonPath && { "pty.node": ptyAddonPath }),
  });
  const programs = {
    directory: PROGRAM_DIRECTORY,
    ripgrepPath: `${PROGRAM_DIRECTORY}/rg`,
    ptyDirectory: ptyAddonPath && PROGRAM_DIRECTORY,
  };
  return { archive, programs };
}

export function createProgramInstaller(options: KubernetesOptions): (pod: Pod) => Promise<RemotePrograms> {
  const uploads = new LRUCache<string, Upload>({
    max: 2,
    ignoreFetchAbort: true,
    fetchMethod: (architecture) => createUpload(options, architecture),
  });
  return async (pod) => {
    const { archive, programs } = await uploads.forceFetch(await inspectImage(pod, options.image));
    await uploadArchive(pod, "mirror", archive);
    return programs;
  };
}

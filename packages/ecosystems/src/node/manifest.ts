import { z } from "zod";
import type { ProjectDirectory } from "../ecosystem.ts";

const StringRecord = z.record(z.string(), z.string()).catch({});
const Manifest = z.looseObject({
  scripts: StringRecord,
  dependencies: StringRecord,
  devDependencies: StringRecord,
  optionalDependencies: StringRecord,
});
export type Manifest = z.infer<typeof Manifest>;

/** Invalid text gives an empty manifest. It still identifies a project, and the package manager reports its error. */
export function parseManifest(text: string): Manifest {
  try {
    // Most directories have no manifest, and an exception is slow.
    return Manifest.parse(text ? JSON.parse(text) : {});
  } catch {
    return Manifest.parse({});
  }
}

export const readManifest = (project: ProjectDirectory): Manifest => parseManifest(project.readText("package.json"));

/** Returns the path of the project's own installation of the program `name`. */
export const findNodeProgram = (project: ProjectDirectory, name: string): string | undefined =>
  project.findNearest(`node_modules/.bin/${name}`);

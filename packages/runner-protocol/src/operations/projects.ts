// Diagnostics, checks, formatting, package managers and scaffolding.
import { CheckKind, CheckResult, Problem } from "@glassbox/protocol";
import { z } from "zod";
import { defineOperation } from "./definition.ts";
import { ChangeResult } from "./files.ts";
import { ServerSelection } from "./language-servers.ts";

const FileDiagnostic = Problem.extend({ kind: z.enum(["syntax", "type"]) });
export type FileDiagnostic = z.infer<typeof FileDiagnostic>;

const PathList = z.object({ paths: z.array(z.string()) });

const FixerCommand = z.object({ directory: z.string(), argv: z.array(z.string()) });

export const PROJECT_GROUP = {
  /** Returns the errors that the changes of `authorId` introduced. `pending`: a type check is running or still due. */
  getDiagnostics: defineOperation({
    params: ServerSelection.extend({
      authorId: z.string(),
      includeTypes: z.boolean(),
      waitMs: z.number(),
      /** Waits for all of `waitMs` even if the previous type check took longer than that. */
      waitForSlowCheck: z.boolean().optional(),
      /** Files to type-check in addition to the changed ones and their importers. */
      extraPaths: z.array(z.string()).optional(),
    }),
    result: z.object({
      problems: z.array(FileDiagnostic),
      pending: z.boolean(),
      /** A language server that a changed file needs, and that is not installed. */
      missingServer: z.string().optional(),
    }),
  }),
  /** Finds the check commands of `cwd` or, without it, of the projects that contain `paths`. */
  findChecks: defineOperation({
    params: PathList.extend({
      cwd: z.string().optional(),
      /** `paths` are a call's argument, so they must exist, and can also be relative to `cwd`. */
      hasExplicitPaths: z.boolean().optional(),
      /** Configured commands, by the name of the file that identifies a project type. */
      overrides: z.record(z.string(), z.partialRecord(CheckKind, z.string())),
    }),
    result: z.object({
      root: z.string(),
      /** The resolved `cwd`. */
      directory: z.string().optional(),
      /** `scopedCommand` checks only `paths`, or the tests that import them. */
      checks: z.array(
        CheckResult.pick({ kind: true, folder: true, command: true }).extend({
          scopedCommand: z.string().optional(),
          /** The type check whose errors this check would repeat. */
          prerequisite: z.string().optional(),
        }),
      ),
      /** The projects among these whose dependencies are not installed. */
      uninstalledDirectories: z.array(z.string()).optional(),
    }),
  }),
  /** Finds the formatter and linter commands that fix `paths`, in the order in which they must run. */
  findFixers: defineOperation({
    params: PathList,
    result: z.array(FixerCommand),
  }),
  /** Records the content of `paths`. Each of `fixers` must then run with its `extraArgs`, which are copies of the files. */
  beginFormatting: defineOperation({
    params: PathList.extend({ fixers: z.array(FixerCommand) }),
    result: z.object({ id: z.string(), extraArgs: z.array(z.array(z.string())) }),
  }),
  /** Reverts the files that did not conform before they were edited, deletes the copies, and returns what changed. */
  finishFormatting: defineOperation({ params: z.object({ id: z.string() }), result: ChangeResult }),
  /** Describes each project in the nearest directory at or above `cwd` that has any. `cwd` can also name a manifest. */
  inspectPackages: defineOperation({
    params: z.object({ cwd: z.string().optional(), includesPodInstall: z.boolean().optional() }),
    result: z.array(
      z.object({
        ecosystem: z.string(),
        directory: z.string(),
        /** The name of the file that identifies the project. */
        manifest: z.string(),
        manager: z.string(),
        dependencies: z.array(z.object({ name: z.string(), range: z.string(), installed: z.boolean() })),
        installCommand: z.string(),
        podInstall: z
          .partialRecord(
            z.enum(["command", "scriptlessCommand", "scriptlessSetup", "rebuildCommand"]),
            z.string().optional(),
          )
          .optional(),
        addCommands: z.object({ main: z.string(), dev: z.string() }).optional(),
        needsDeclaration: z.boolean().optional(),
      }),
    ),
  }),
  /** Adds `packages` to a manifest, after the add command that printed `output`. Returns the manifest's path. */
  declarePackages: defineOperation({
    params: z.object({
      ecosystem: z.string(),
      directory: z.string(),
      packages: z.array(z.object({ specifier: z.string(), name: z.string(), version: z.string() })),
      isDev: z.boolean(),
      output: z.string(),
    }),
    result: z.string(),
  }),
  /** Returns a staging directory with only `files`, in which a generator creates the project for `path`. */
  beginScaffold: defineOperation({
    params: z.object({ path: z.string(), files: z.record(z.string(), z.string()).optional() }),
    result: z.string(),
  }),
  /** Copies the staging directory `from` to `path`. `skippedPaths` already existed, and were not replaced. */
  commitScaffold: defineOperation({
    params: z.object({ from: z.string(), path: z.string() }),
    result: z.object({
      directory: z.string(),
      files: z.array(z.object({ path: z.string(), version: z.string().optional() })),
      skippedPaths: z.array(z.string()),
    }),
  }),
};

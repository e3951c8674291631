import { z } from "zod";

export const CheckKind = z.enum(["types", "lint", "tests", "build"]);
export type CheckKind = z.infer<typeof CheckKind>;

export const Problem = z.object({ path: z.string(), line: z.int(), message: z.string() });
export type Problem = z.infer<typeof Problem>;

export const CheckResult = z.object({
  kind: CheckKind,
  folder: z.string(),
  command: z.string(),
  /** `command` checks only some files, or the tests that import them. */
  isScoped: z.boolean().optional(),
  /** `skipped`: the program is missing or did not start, or the check would only have repeated an earlier failure. */
  outcome: z.enum(["passed", "failed", "skipped", "timeout"]),
  ms: z.number(),
  problems: z.array(Problem),
  /** The tail of the command's output. Absent if the check passed. */
  output: z.string().optional(),
});
export type CheckResult = z.infer<typeof CheckResult>;

/** The syntax and type errors that a turn introduced. `fresh` are new at this step; `open` counts all unfixed. */
export const StepDiagnostics = z.object({
  fresh: z.array(Problem),
  open: z.int(),
  /** The language server that would have checked the change, if it were installed. */
  missingServer: z.string().optional(),
});
export type StepDiagnostics = z.infer<typeof StepDiagnostics>;

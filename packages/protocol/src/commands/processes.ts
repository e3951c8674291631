import { z } from "zod";
import type { SandboxViolation } from "../events/steps.ts";
import { MAX_MESSAGE_LENGTH } from "../limits.ts";
import type { ProcessState } from "../processes.ts";
import { defineCommand } from "./definition.ts";
import { CHECKOUT_FIELDS, Id, Path } from "./fields.ts";

/** A shell command that kept running after its step finished. */
export interface ProcessSummary extends ProcessState {
  sandboxed: boolean;
  blocked: SandboxViolation[];
}

export const PROCESSES_COMMANDS = {
  "processes.list": defineCommand(CHECKOUT_FIELDS).returns<ProcessSummary[]>(),
  /** Runs a shell command in the background, outside any turn. Returns once it listens, stops printing or exits. */
  "processes.start": defineCommand({
    ...CHECKOUT_FIELDS,
    command: z.string().min(1).max(MAX_MESSAGE_LENGTH),
    cwd: Path.optional(),
  }).returns<Pick<ProcessState, "running" | "exitCode"> & { output: string }>(),
  "processes.stop": defineCommand({ ...CHECKOUT_FIELDS, processId: Id }).returns<null>(),
};

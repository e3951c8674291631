#!/usr/bin/env node
import { AppError } from "@glassbox/protocol";
import { CommanderError } from "commander";
import { createProgram } from "./cli/program.ts";

/** Prints `error` unless Commander already has, and returns the exit code: 2 for a usage or setup error, otherwise 1. */
function reportError(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode && 2;
  if (!(error instanceof AppError)) {
    console.error(`glassbox: ${error instanceof Error ? error.stack : error}`);
    return 1;
  }
  console.error(`glassbox: ${error.message}`);
  return error.category === "failed" ? 1 : 2;
}

async function runProgram(): Promise<void> {
  try {
    await createProgram().parseAsync();
  } catch (error) {
    process.exitCode = reportError(error);
  }
  // Exits once the output is flushed, without waiting for idle connections to time out.
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

// The bundle is CommonJS, which has no top-level await.
void runProgram();

// Saves a command's complete output to a file, for when its head and tail are not enough.
import { appendFileSync, closeSync, openSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { AppError } from "@glassbox/protocol";
import type { RpcOptions, RpcParams, RpcResult } from "@glassbox/runner-protocol";
import { lstatIfExists } from "@glassbox/system";
import { readFile } from "../files/read.ts";
import { MAX_EXCERPT_LENGTH, type OutputSink } from "./output.ts";

const MAX_FILE_MEBIBYTES = 32;
const TRUNCATION_NOTICE = `\n[Only the first ${MAX_FILE_MEBIBYTES} MiB of the output are saved.]\n`;
const MAX_OLD_FILES = 20;
const PAGE_LINE_COUNT = 500;

const getFileName = (commandId: string): string => `output-${commandId}.log`;

const listOutputFiles = (directory: string): string[] =>
  readdirSync(directory).filter((name) => /^output-\w+\.log$/.test(name));

function deleteOldestFiles(directory: string): void {
  const files = listOutputFiles(directory)
    .map((name) => join(directory, name))
    .map((path) => ({ path, mtimeMs: statSync(path).mtimeMs }));
  for (const { path } of files.sort((a, b) => b.mtimeMs - a.mtimeMs).slice(MAX_OLD_FILES)) rmSync(path);
}

export function deleteSavedOutputs(directory: string, retainedCommandIds: string[]): void {
  const retainedNames = retainedCommandIds.map(getFileName);
  for (const name of listOutputFiles(directory))
    if (!retainedNames.includes(name)) rmSync(join(directory, name), { force: true });
}

/** Unless `savesShortOutput`, the file is created only when the output no longer fits in an excerpt. */
export function createOutputFileSink(directory: string, commandId: string, savesShortOutput: boolean): OutputSink {
  let pendingText = "";
  let remainingBytes = MAX_FILE_MEBIBYTES * 2 ** 20;
  let descriptor: number | undefined;
  return {
    write(text) {
      if (remainingBytes <= 0) return;
      pendingText += text;
      if (descriptor === undefined && !savesShortOutput && pendingText.length <= MAX_EXCERPT_LENGTH) return;
      try {
        if (descriptor === undefined) deleteOldestFiles(directory);
        // Commands can write to `directory`, so an existing entry could be a symbolic link.
        descriptor ??= openSync(join(directory, getFileName(commandId)), "wx");
        remainingBytes -= Buffer.byteLength(pendingText);
        appendFileSync(descriptor, remainingBytes > 0 ? pendingText : pendingText + TRUNCATION_NOTICE);
      } catch {
        // A failure such as a full disk ends the file, and must not fail the command.
        remainingBytes = 0;
      }
      pendingText = "";
    },
    close() {
      remainingBytes = 0;
      if (descriptor !== undefined) closeSync(descriptor);
    },
  };
}

export async function readSavedOutput(
  directory: string,
  { id, offset }: RpcParams["readOutput"],
  options?: RpcOptions,
): Promise<RpcResult<"readOutput">> {
  const path = getFileName(id);
  if (!/^\w+$/.test(id) || !lstatIfExists(join(directory, path))) throw new AppError("saved_output_not_found", { id });
  return readFile({ root: directory }, { path, offset, limit: PAGE_LINE_COUNT }, options);
}

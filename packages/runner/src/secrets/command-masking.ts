import { createGitOutputObserver } from "./git-output.ts";
import type { SecretRegistry } from "./secret-registry.ts";
import { createStreamMasker, type StreamMasker } from "./stream-masker.ts";
import { createRowMasker } from "./table-rows.ts";
import { assertNoMasks } from "./unmask.ts";

/** A script can have thousands of words. Of those that name no configuration file, only the first are looked up. */
const MAX_REGISTERED_FILE_COUNT = 20;

/** Registers the secrets of the files that `argv` names, and returns the masker for its output. Throws on a mask. */
export function prepareCommandMasking(secrets: SecretRegistry, argv: string[], workingDirectory: string): StreamMasker {
  const commandLine = argv.join(" ");
  const words = [...new Set(commandLine.split(/[\s"'<>|;&()=]+/))];
  // Any word may name a secret file that the command is about to create.
  secrets.trackPaths(words, workingDirectory);
  const fileNames = words.filter((word) => /\.\w+$/.test(word)).slice(0, MAX_REGISTERED_FILE_COUNT);
  for (const name of fileNames) secrets.registerFile(name, workingDirectory);
  assertNoMasks(commandLine, secrets.getMasker(workingDirectory));
  const observer = createGitOutputObserver(secrets, words);
  const maskChunk = createStreamMasker(() => secrets.getMasker(workingDirectory), observer);
  const maskRows = createRowMasker(workingDirectory, fileNames);
  return (chunk, isFinal) => maskRows(maskChunk(chunk, isFinal));
}

// Gives a command standard input, and keeps its standard output apart from its standard error. Both are unlinked files:
// unlike Node's sockets they can be opened as /dev/stdin and /dev/stdout, and they are complete when the command exits.
import { randomUUID } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { join } from "node:path";

const MAX_STDOUT_BYTES = 2 ** 22;

export interface StandardStreams extends Disposable {
  stdinDescriptor: number;
  stdoutDescriptor: number;
  /** Returns the first `MAX_STDOUT_BYTES` of the output. */
  readStdout(): string;
}

export function openStandardStreams(directory: string, input: string): StandardStreams {
  using cleanup = new DisposableStack();
  function openUnlinkedFile(flags: string): number {
    const path = join(directory, `stream-${randomUUID()}`);
    const descriptor = cleanup.adopt(openSync(path, flags, 0o600), closeSync);
    unlinkSync(path);
    return descriptor;
  }
  const stdinDescriptor = openUnlinkedFile("wx+");
  const stdoutDescriptor = openUnlinkedFile("ax+");
  // A write at an explicit position leaves the offset at 0, where the command starts to read.
  writeSync(stdinDescriptor, input, 0);
  const descriptors = cleanup.move();
  return {
    stdinDescriptor,
    stdoutDescriptor,
    readStdout() {
      const buffer = Buffer.alloc(Math.min(fstatSync(stdoutDescriptor).size, MAX_STDOUT_BYTES));
      return buffer.toString("utf8", 0, readSync(stdoutDescriptor, buffer, { position: 0 }));
    },
    [Symbol.dispose]: () => descriptors.dispose(),
  };
}

// A running server writes server.json in its home, so that the command line can find it and act as the owner.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isProcessAlive, tryOrDefault } from "@glassbox/system";
import { z } from "zod";

export const HANDOVER_SIGNAL = "SIGUSR2";

const ServerFile = z.object({
  pid: z.int().positive(),
  port: z.int(),
  key: z.string(),
  secure: z.boolean().optional(),
  /** The server runs in `glassbox acp`, which stops it on `HANDOVER_SIGNAL`. */
  isEmbedded: z.boolean().optional(),
});
export type ServerFile = z.infer<typeof ServerFile>;

const getServerFilePath = (home: string): string => join(home, "server.json");

/** Disposing of the result deletes the file. */
export function writeServerFile(home: string, content: ServerFile): Disposable {
  const path = getServerFilePath(home);
  writeFileSync(path, JSON.stringify(content), { mode: 0o600 });
  return { [Symbol.dispose]: () => rmSync(path, { force: true }) };
}

/** Returns undefined if the file is missing or malformed, or its process has exited. */
export function readServerFile(home: string): ServerFile | undefined {
  const content = tryOrDefault(() => ServerFile.parse(JSON.parse(readFileSync(getServerFilePath(home), "utf8"))));
  return content && isProcessAlive(content.pid) ? content : undefined;
}

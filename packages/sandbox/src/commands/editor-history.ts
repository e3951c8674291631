// VS Code and its forks write a file in place, like a command. But each save also adds a copy to their local history,
// which has one directory for each file.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { tryOrDefault } from "@glassbox/system";

const DESKTOP_EDITORS = ["Code", "Code - Insiders", "Code - OSS", "VSCodium", "Cursor", "Windsurf", "Trae", "Trae CN"];
/** Relative to the user's home directory. The servers are those of SSH, WSL and container sessions. */
const DATA_DIRECTORIES = [
  ...DESKTOP_EDITORS.flatMap((name) => [`.config/${name}`, `Library/Application Support/${name}`]),
  ...["vscode", "vscodium", "cursor", "windsurf", "trae"].map((name) => `.${name}-server/data`),
  ".local/share/code-server",
];
const URI_HASH_SEED = 149417;
/** A directory's timestamp can lag the clock by this much. */
const TIMESTAMP_LAG_MS = 10;

/** Returns the name of the history directory of the local file `path`. */
function computeDirectoryName(path: string): string {
  const encodedPath = encodeURIComponent(path)
    .replaceAll("%2F", "/")
    .replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  return Buffer.from(`file://${encodedPath}`)
    .reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0, URI_HASH_SEED)
    .toString(16);
}

/** A desktop editor writes `entries.json` only some time after a file's first save. */
const readSavedPath = (directory: string): string | undefined =>
  tryOrDefault(() => {
    const { resource } = JSON.parse(readFileSync(join(directory, "entries.json"), "utf8"));
    return decodeURIComponent(new URL(resource).pathname);
  });

/** Returns the name, and the file's path if known, of each history directory that changed at `since` or later. */
function listRecentSaves(userHome: string, since: number): Set<string | undefined> {
  const directories = DATA_DIRECTORIES.map((directory) => join(userHome, directory, "User/History"))
    // Most are missing, and an exception costs more than this test.
    .filter(existsSync)
    .flatMap((history) => tryOrDefault(() => readdirSync(history), []).map((name) => join(history, name)))
    .filter((directory) => tryOrDefault(() => statSync(directory).mtimeMs, 0) >= since - TIMESTAMP_LAG_MS);
  return new Set(directories.flatMap((directory) => [basename(directory), readSavedPath(directory)]));
}

/** The callback returns whether an editor saved the absolute `path` at `since` or later. Its first call reads the history. */
export function createEditorHistoryCheck(userHome: string, since: number): (path: string) => boolean {
  let saves: Set<string | undefined> | undefined;
  return (path) => {
    saves ??= listRecentSaves(userHome, since);
    return saves.size > 0 && (saves.has(path) || saves.has(computeDirectoryName(path.toWellFormed())));
  };
}

// Recognizes a save by the temporary files that editors create beside the saved file.

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { toPathBuffer } from "@glassbox/runner-protocol";
import { subscribeToChanges } from "@glassbox/system";

/** Each captures the name of the saved file. */
const NAMED_TEMP_FILES = [
  // Vim, Emacs and JetBrains IDEs; VS Code's atomic write; Chromium's file access; Helix; TextEdit and Xcode.
  /^(.+)(?:~|___jb_(?:tmp|old|bak)___|\.vsctmp|\.crswap|\w{6}\.bck|\.sb-\w+-\w+)$/,
  // Vim, nano and Kate.
  /^\.(.+)\.(?:sw[a-p]|kate-swp)$/,
  // Emacs.
  /^\.#(.+)$/,
];
/** GNOME's editors and Sublime Text rename this to the saved file, which is then the next event. */
const ANONYMOUS_TEMP_FILE = /^\.(?:goutputstream-\w+|subl\w+\.tmp)$/;

export interface EditorSaveTracker extends Disposable {
  /** Returns encoded paths, relative to the root. */
  listSavedPaths(): string[];
}

export function trackEditorSaves(root: string): EditorSaveTracker {
  const savedPathsByTempPath = new Map<string, string>();
  let previousPath = "";
  const subscription = subscribeToChanges((path) => {
    if (ANONYMOUS_TEMP_FILE.test(basename(previousPath))) savedPathsByTempPath.set(previousPath, path);
    previousPath = path;
    for (const pattern of NAMED_TEMP_FILES) {
      const savedName = basename(path).match(pattern)?.[1];
      if (savedName) savedPathsByTempPath.set(path, join(dirname(path), savedName));
    }
  });
  // Commands such as `patch -b` and `cp -b` also create `name~`, but they keep it.
  const isKeptBackup = (path: string): boolean => path.endsWith("~") && existsSync(toPathBuffer(root, path));
  return {
    [Symbol.dispose]: subscription[Symbol.dispose],
    listSavedPaths: () => [...savedPathsByTempPath].flatMap(([temp, path]) => (isKeptBackup(temp) ? [] : path)),
  };
}

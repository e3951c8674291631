// Serves the scripts that Glassbox adds to a previewed page. Their source is in apps/web/src/preview/injected.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { installation } from "../../installation.ts";
import { PAGE_SCRIPT, SCRIPT_PATH } from "./page-script.ts";

const MODULE_PATH = /^\/__glassbox\/([\w-]+\.js)$/;

const readScript = (name: string): Promise<string> => readFile(join(installation.previewScripts, name), "utf8");

/** Returns undefined if `path` belongs to the app. `connectKey` is in a closure, where no other script can read it. */
export async function loadScript(path: string, connectKey: string): Promise<string | undefined> {
  if (path === SCRIPT_PATH)
    return `${PAGE_SCRIPT}\n((connectKey) => {${await readScript("monitor.js")}\n})(${JSON.stringify(connectKey)});`;
  const [, name] = path.match(MODULE_PATH) ?? [];
  return name && readScript(name);
}

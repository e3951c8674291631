import { findProjectDirectory } from "../project-directory.ts";
import type { ServerDefinition } from "./definition.ts";

export const GOPLS: ServerDefinition = {
  name: "gopls",
  languages: { ".go": "go" },
  configFileName: /^go\.(mod|sum|work)$/,

  resolveLaunch({ root, path, env }) {
    const directory = findProjectDirectory(root, path, ["go.work", "go.mod"]);
    if (!directory) return undefined;
    return {
      directory,
      command: ["gopls"],
      // The read-only sandbox has no network.
      env: env.https_proxy ? undefined : { GOPROXY: "off" },
      initializationOptions: { pullDiagnostics: true },
    };
  },
};

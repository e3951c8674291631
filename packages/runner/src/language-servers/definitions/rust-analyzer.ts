import { join } from "node:path";
import { findProjectDirectory } from "../project-directory.ts";
import type { ServerDefinition } from "./definition.ts";

/** Otherwise Cargo would write Cargo.lock outside any step. */
const CARGO_ARGS = ["--locked"];

const OPTIONS = {
  // `cargo check` reads the saved files, so it could not tell which errors are new. The `check` tool runs it.
  checkOnSave: false,
  cachePriming: { enable: false },
  cargo: { extraArgs: CARGO_ARGS, metadataExtraArgs: CARGO_ARGS },
  diagnostics: { experimental: { enable: true } },
};

export const RUST_ANALYZER: ServerDefinition = {
  name: "rust-analyzer",
  languages: { ".rs": "rust" },
  configFileName: /^(Cargo\.(toml|lock)|rust-toolchain(\.toml)?)$/,
  // rustup has a proxy of this name even if the component is not installed.
  probeArgs: ["--version"],
  readiness: { method: "experimental/serverStatus", isReady: ({ quiescent }) => quiescent === true },
  // Cargo downloads the dependencies of the standard library.
  needsNetwork: true,
  // Without the standard library, every use of its macros would be an error.
  isProjectLoaded: async (_, __, status) => !/sysroot/i.test(String(status?.message)),

  resolveLaunch({ root, path, env }) {
    const directory = findProjectDirectory(root, path, ["Cargo.lock", "Cargo.toml"]);
    if (!directory) return undefined;
    return {
      directory,
      command: ["rust-analyzer"],
      env: {
        // Build scripts must neither write to the workspace nor hold the lock of its target directory.
        CARGO_TARGET_DIR: join(env.HOME ?? "", ".cache/rust-analyzer"),
        // In the read-only sandbox, Cargo would retry each download for minutes.
        CARGO_NET_OFFLINE: String(!env.https_proxy),
      },
      initializationOptions: OPTIONS,
      settings: { "rust-analyzer": OPTIONS },
    };
  },
};

import { z } from "zod";

/** An entry of `languageServers` in `config.json`. */
export const LanguageServerConfig = z.strictObject({
  /** The program and its arguments. It must speak the Language Server Protocol on standard input and output. */
  command: z.array(z.string().min(1)).min(1),
  /** The LSP language id of each file extension that the server handles. */
  languages: z.record(z.string().regex(/^\.[^./]+$/, 'An extension must look like ".rb"'), z.string().min(1)),
  /** Names of files that mark a project's directory, in order of precedence. */
  rootMarkers: z.array(z.string().min(1)).optional(),
  initializationOptions: z.json().optional(),
  settings: z.record(z.string(), z.json()).optional(),
});
export type LanguageServerConfig = z.infer<typeof LanguageServerConfig>;

/** Relative to the sandbox's home. Installers put their programs in its `bin`. */
export const LANGUAGE_SERVER_DIRECTORY = ".local/share/language-servers";

export const InstallableServerName = z.enum(["tsgo", "pyright", "gopls", "rust-analyzer", "jdtls"]);
export type InstallableServerName = z.infer<typeof InstallableServerName>;

interface LanguageServerInstaller {
  /** A bash script. It runs in the sandbox, in `LANGUAGE_SERVER_DIRECTORY`. */
  script: string;
  /** The hosts that it may reach, in addition to the package registries. */
  hosts: string[];
}

export const LANGUAGE_SERVER_INSTALLERS: Record<InstallableServerName, LanguageServerInstaller> = {
  tsgo: { script: 'npm install --global --prefix "$PWD" typescript\nln -sf tsc bin/tsgo', hosts: [] },
  pyright: { script: 'npm install --global --prefix "$PWD" pyright', hosts: [] },
  gopls: { script: 'GOBIN="$PWD/bin" go install golang.org/x/tools/gopls@latest', hosts: [] },
  "rust-analyzer": {
    // The user's own toolchain is read-only. A server of the same version can load its procedural macros.
    script: String.raw`version=$(rustc --version | cut -d ' ' -f 2 | sed -E 's/.*-(nightly|dev)$/nightly/')
export RUSTUP_HOME="$PWD/rustup"
rustup toolchain install "$version" --no-self-update --profile minimal --component rust-analyzer,rust-src
sysroot=$(rustup run "$version" rustc --print sysroot)
printf '#!/bin/bash\nRUST_SRC_PATH=%q exec %q "$@"\n' "$sysroot/lib/rustlib/src/rust/library" "$sysroot/bin/rust-analyzer" > bin/rust-analyzer
chmod +x bin/rust-analyzer`,
    hosts: ["static.rust-lang.org"],
  },
  jdtls: {
    script: `rm -rf jdtls && mkdir jdtls
curl --fail --progress-bar --location https://download.eclipse.org/jdtls/snapshots/jdt-language-server-latest.tar.gz | tar -xz -C jdtls
ln -sf ../jdtls/bin/jdtls bin/jdtls`,
    hosts: ["download.eclipse.org"],
  },
};

/** A running installation. `output` is the last lines that its script has printed. */
export interface InstallProgress {
  elapsedSeconds: number;
  output: string;
}

/** `line` starts at 1. `column` starts at 0, and counts UTF-16 code units. */
export const TextPosition = z.object({ line: z.int().min(1), column: z.int().min(0) });
export type TextPosition = z.infer<typeof TextPosition>;

export const EditorDiagnostic = z.object({
  start: TextPosition,
  end: TextPosition,
  severity: z.enum(["error", "warning"]),
  message: z.string(),
});
export type EditorDiagnostic = z.infer<typeof EditorDiagnostic>;

/** If `isExternal`, `path` is an absolute path or a URI, which the file tools cannot read. */
export const SymbolLocation = z.object({ path: z.string(), line: z.int(), isExternal: z.boolean() });
export type SymbolLocation = z.infer<typeof SymbolLocation>;

/** The language server that is responsible for a file. */
export const LanguageServerStatus = z.object({
  name: z.string(),
  isInstalled: z.boolean(),
  /** It downloads dependencies to load a project. */
  needsNetwork: z.boolean().optional(),
});
export type LanguageServerStatus = z.infer<typeof LanguageServerStatus>;

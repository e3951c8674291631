import { defineError } from "./definition.ts";

interface SymbolParams {
  symbol: string;
  path: string;
  line: number;
}

export const LANGUAGE_SERVER_ERRORS = {
  language_server_unavailable: defineError(
    "invalid",
    ({ path }: { path: string }) =>
      `No language server handles ${path}. One needs a sandbox, and a project whose dependencies are installed. Use search_text instead.`,
  ),
  language_server_missing: defineError(
    "failed",
    ({ name }: { name: string }) =>
      `The language server ${name} is not installed in the sandbox. Use search_text until the user installs it.`,
  ),
  language_server_failed: defineError(
    "failed",
    ({ name, reason }: { name: string; reason: string }) => `The language server ${name} failed: ${reason}`,
  ),
  language_server_project_not_loaded: defineError(
    "failed",
    ({ name }: { name: string }) =>
      `The language server ${name} could not load the project. Check that it builds. Outside Auto mode, the server cannot download what is missing.`,
  ),
  language_server_busy: defineError(
    "failed",
    ({ path }: { path: string }) =>
      `The language server for ${path} has not answered yet, and is still working. Nothing was changed. Try again in a few seconds.`,
  ),
  language_server_install_failed: defineError(
    "failed",
    ({ name, output }: { name: string; output: string }) => `Installing ${name} failed:\n${output}`,
  ),
  symbol_not_on_line: defineError(
    "invalid",
    ({ symbol, path, line, otherLines }: SymbolParams & { otherLines: string }) =>
      `${symbol} is not on line ${line} of ${path}.${otherLines && ` It is on these lines: ${otherLines}.`}`,
  ),
  symbol_ambiguous: defineError(
    "invalid",
    ({ symbol, path, line }: SymbolParams) =>
      `${symbol} names several symbols on line ${line} of ${path}. Add its qualifier, as in self.name, or give another line.`,
  ),
  symbol_name_invalid: defineError(
    "invalid",
    ({ name }: { name: string }) => `${name} is not an identifier. Nothing was changed.`,
  ),
  symbol_not_renamable: defineError(
    "invalid",
    ({ symbol }: { symbol: string }) =>
      `The language server cannot rename ${symbol} by editing and moving the project's own files. Nothing was changed.`,
  ),
  symbol_rename_outdated: defineError(
    "conflict",
    ({ path }: { path: string }) => `${path} changed during the rename. Nothing was changed. Try again.`,
  ),
};

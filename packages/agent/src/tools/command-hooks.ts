// Runs the ecosystems' command hooks from a DEBUG trap, which follows a script's changes of directory.
import { ECOSYSTEMS } from "@glassbox/ecosystems";
import type { Command } from "./command-execution.ts";

const HOOKS = ECOSYSTEMS.flatMap(({ commandHook }) => commandHook ?? []);

/** The trap shares the first line of `script`, so the line numbers in bash's errors are unchanged. */
export function buildHookedCommand(script: string): Pick<Command, "argv" | "env"> {
  const hooks = HOOKS.filter(({ word }) => script.includes(word));
  if (!hooks.length) return { argv: ["bash", "-c", script] };
  const getVariableName = (index: number): string => `GLASSBOX_COMMAND_HOOK_${index}`;
  const cases = hooks.map(
    ({ word }, index) =>
      `*${word}*) bash -c "$${getVariableName(index)}" bash "$BASH_COMMAND" </dev/null &>/dev/null || true;;`,
  );
  return {
    argv: ["bash", "-c", `set -T; trap 'case $BASH_COMMAND in ${cases.join(" ")} esac' DEBUG; ${script}`],
    env: Object.fromEntries(hooks.map((hook, index) => [getVariableName(index), hook.script])),
  };
}

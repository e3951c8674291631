// Recognizes the shell scripts that only inspect the workspace, and so work the same in the read-only sandbox.
import { type Command, parse } from "unbash";
import type { ShellNode } from "../permissions/command-rules.ts";
import { getStaticValue, READ_ONLY_PROGRAM } from "./script-writes.ts";

/** These write only with a `WRITING_OPTION`. */
const INSPECTING_COMMAND = /^(cd [^-].*|du|find|rg|stat|git (status|log|diff|show|ls-files))( |$)/;
const WRITING_OPTION = /^-(delete|exec|ok|fprint|fls|-pre|-hostname-bin|-output)/;
/** The answer is always negative in the read-only sandbox. */
const WRITE_ACCESS_TEST = /^((test|\[) (.* )?-w|find (.* )?-writable)( |$)/;
/** Only the main sandbox reports a path that needs a grant. */
const OUTSIDE_PATH = /(^|=)[/~]|(^|[/=])\.\.(\/|$)/;

const isDiscardOrDuplicate = (redirection: Command["redirects"][number]): boolean =>
  redirection.type === "Redirect" &&
  /^(&?>\/dev\/null|>&[12])$/.test(redirection.operator + getStaticValue(redirection.target));

function isInspection(node: ShellNode): boolean {
  if (node.type === "AndOr" || node.type === "Pipeline") return node.commands.every(isInspection);
  if (node.type !== "Command" || node.prefix.length || !node.redirects.every(isDiscardOrDuplicate)) return false;
  const words = [node.name, ...node.args].map(getStaticValue);
  const commandLine = words.join(" ");
  return (
    !WRITE_ACCESS_TEST.test(commandLine) &&
    words.every((word) => word !== undefined && !WRITING_OPTION.test(word) && !OUTSIDE_PATH.test(word)) &&
    (READ_ONLY_PROGRAM.test(words[0] ?? "") || INSPECTING_COMMAND.test(commandLine))
  );
}

export function isInspectionScript(script: string): boolean {
  const { commands, errors } = parse(script);
  return !errors?.length && commands.every(({ command, background }) => !background && isInspection(command));
}

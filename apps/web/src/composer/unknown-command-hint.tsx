import { type CheckoutRef, findInvokedSkill, parseCompactFocus, parseSkillName } from "@glassbox/protocol";
import { type ReactNode, useCallback } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useQuery } from "../connection/use-action.ts";
import { getSlashCommands, parseSlashCommand } from "./slash-commands.ts";

/** Warns if `text` starts with a `/name` that invokes neither a command nor a skill. */
export function UnknownCommandHint({ text, checkout }: { text: string; checkout: CheckoutRef }): ReactNode {
  const { t } = useTranslation();
  const { workspaceId, chatId } = checkout;
  const name = parseSkillName(text);
  const hasName = name !== undefined;
  const { result: skills } = useQuery(
    useCallback(
      async () => (hasName ? sendCommand({ type: "skills.list", workspaceId, chatId }) : undefined),
      [hasName, workspaceId, chatId],
    ),
  );
  if (!hasName || !skills) return null;
  // While the name is being typed, the suggestions can still complete it.
  const isIncomplete = text.trimStart() === `/${name}`;
  const commands = getSlashCommands(() => {});
  const isCommandName = commands.some((command) => command.name === name);
  const isKnown = isIncomplete
    ? [...skills, ...commands].some((entry) => entry.name.toLowerCase().includes(name.toLowerCase()))
    : findInvokedSkill(skills, name) ||
      parseSlashCommand(text, commands)[0] ||
      (isCommandName && parseCompactFocus(text) !== undefined);
  return isKnown ? null : (
    <p role="status" className="px-4 pt-2.5 text-xs text-warning wrap-anywhere">
      {t(isCommandName ? "composer.unexpectedArgument" : "composer.unknownCommand", { name })}
    </p>
  );
}

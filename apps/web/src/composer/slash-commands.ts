import type { Mode } from "@glassbox/protocol";
import { t } from "i18next";
import { navigate } from "wouter/use-browser-location";
import { sendCommand } from "../connection/socket.ts";
import { useServerState } from "../connection/state.ts";
import { showDialog } from "../shell/layout.ts";

const MODES = ["auto", "ask", "plan"] as const;

interface SlashCommand {
  name: string;
  description: string;
  run(): unknown;
  /** Text after the command is sent as a message. */
  acceptsMessage?: boolean;
}

/** Returns the slash commands that the page handles itself. Skills are handled by the server. */
export function getSlashCommands(onModeChange: (mode: Mode) => unknown): SlashCommand[] {
  const { chatId } = useServerState.getState();
  const createRestoreAction =
    (kind: "turn" | "redo"): SlashCommand["run"] =>
    () =>
      chatId && sendCommand({ type: "chat.restore", chatId, target: { kind } });
  const chatCommands = [
    { name: "undo", description: t("composer.commands.undo"), run: createRestoreAction("turn") },
    { name: "redo", description: t("composer.commands.redo"), run: createRestoreAction("redo") },
    {
      name: "compact",
      description: t("composer.commands.compact"),
      run: () => chatId && sendCommand({ type: "chat.send", chatId, text: "/compact" }),
    },
    { name: "new", description: t("sidebar.newChat"), run: () => navigate("/") },
  ];
  return [
    ...MODES.map((mode) => ({
      name: mode,
      description: t(`composer.commands.${mode}`),
      run: () => onModeChange(mode),
      acceptsMessage: true,
    })),
    ...(chatId ? chatCommands : []),
    { name: "help", description: t("shortcuts.title"), run: () => showDialog("shortcuts") },
  ];
}

/** Returns the command in `commands` that `text` invokes, and the message that follows it. */
export function parseSlashCommand(text: string, commands: SlashCommand[]): [SlashCommand | undefined, string] {
  const [, name = "", rest = ""] = text.match(/^\s*\/([a-z]+)(?:\s+(.*))?$/s) ?? [];
  const command = commands.find((candidate) => candidate.name === name && (candidate.acceptsMessage || !rest));
  return [command, command ? rest : text];
}

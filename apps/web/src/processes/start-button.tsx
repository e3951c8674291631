import type { CheckoutRef, CommandResults } from "@glassbox/protocol";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { TerminalOutput } from "../code/terminal.tsx";
import { sendCommand } from "../connection/socket.ts";
import { useAction } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";
import type { StartCommand } from "./start-commands.ts";

type StartResult = CommandResults["processes.start"];

interface StartButtonProps {
  checkout: CheckoutRef;
  /** The chat whose typed secrets `commands` can refer to. */
  chatId: string;
  commands: StartCommand[];
}

/** Runs `commands` in the background, in order, and shows the output of the first one that fails. */
export function StartButton({ checkout, chatId, commands }: StartButtonProps): ReactNode {
  const { t } = useTranslation();
  const { busy, error, result: failure, run } = useAction<StartResult | undefined>();

  async function startCommands(): Promise<StartResult | undefined> {
    for (const { command, cwd } of commands) {
      const result = await sendCommand({ type: "processes.start", ...checkout, chatId, command, cwd });
      if (!result.running && result.exitCode) return result;
    }
    return undefined;
  }

  return (
    <>
      <Button icon={Play} busy={busy} onClick={() => run(startCommands)}>
        {t("processes.start")}
      </Button>
      <div className="w-full empty:hidden">
        <Notice>{error}</Notice>
        {failure && !busy && (
          <Notice title={t("step.exitCode", { code: failure.exitCode })}>
            <TerminalOutput text={failure.output} />
          </Notice>
        )}
      </div>
    </>
  );
}

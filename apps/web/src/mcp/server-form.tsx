import type { McpServerConfig, McpServerStatus } from "@glassbox/protocol";
import type { TFunction } from "i18next";
import { type ChangeEvent, type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { PageError } from "../connection/errors.ts";
import { sendCommand } from "../connection/socket.ts";
import { useAction } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { Field, RadioChips, TextAreaField } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { joinCommandLine, splitCommandLine } from "./command-line.ts";

type Fields = Record<"name" | "commandLine" | "env" | "cwd" | "url" | "headers" | "clientId" | "clientSecret", string>;

const formatPairs = (pairs: Record<string, string> | undefined, separator: string): string =>
  Object.entries(pairs ?? {})
    .map((pair) => pair.join(separator))
    .join("\n");

function parsePairs(text: string, separator: "=" | ":", t: TFunction): Record<string, string> | undefined {
  const pairs = text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const [, name, value = ""] = line.trim().match(new RegExp(`^([\\w.-]+)\\s*${separator}\\s*(.*)$`)) ?? [];
    if (!name) throw new PageError(t("mcp.form.lineInvalid", { number: index + 1, separator }));
    return [[name, value]];
  });
  return pairs.length ? Object.fromEntries(pairs) : undefined;
}

/** Adds a server to `config.json`, or edits `server`. */
export function ServerForm({ server, onClose }: { server?: McpServerStatus; onClose(): void }): ReactNode {
  const { t } = useTranslation();
  const { busy, error, run } = useAction();
  const saved = server?.config;
  const stdio = saved && "command" in saved ? saved : undefined;
  const http = saved && "url" in saved ? saved : undefined;
  const [kind, setKind] = useState<"command" | "url">(http ? "url" : "command");
  const [isEnabled, setIsEnabled] = useState(!saved?.disabled);
  const [initialFields] = useState<Fields>({
    name: server?.name ?? "",
    commandLine: stdio ? joinCommandLine([stdio.command, ...stdio.args]) : "",
    env: formatPairs(stdio?.env, "="),
    cwd: stdio?.cwd ?? "",
    url: http?.url ?? "",
    headers: formatPairs(http?.headers, ": "),
    clientId: http?.oauth?.clientId ?? "",
    clientSecret: http?.oauth?.clientSecret ?? "",
  });
  const [fields, setFields] = useState(initialFields);
  const bindField = (name: keyof Fields) => ({
    label: t(`mcp.form.${name}`),
    value: fields[name],
    onChange: ({ target }: ChangeEvent<{ value: string }>) => setFields({ ...fields, [name]: target.value }),
  });

  function buildConfig(): McpServerConfig {
    const disabled = !isEnabled || undefined;
    const getValue = (name: keyof Fields): string | undefined => fields[name].trim() || undefined;
    if (kind === "command") {
      const [command = "", ...args] = splitCommandLine(fields.commandLine);
      // A saved value can have several lines, which the field cannot represent.
      const env = fields.env === initialFields.env ? stdio?.env : parsePairs(fields.env, "=", t);
      return { command, args, env, cwd: getValue("cwd"), disabled };
    }
    const url = fields.url.trim();
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw new PageError(t("mcp.form.urlInvalid"));
    const oauth = { ...http?.oauth, clientId: getValue("clientId"), clientSecret: getValue("clientSecret") };
    const headers = parsePairs(fields.headers, ":", t);
    return { type: http?.type, url, headers, oauth: Object.values(oauth).some(Boolean) ? oauth : undefined, disabled };
  }

  async function saveServer(): Promise<void> {
    await sendCommand({
      type: "mcp.save",
      name: fields.name.trim(),
      previousName: server?.name,
      config: buildConfig(),
    });
    onClose();
  }

  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        void run(saveServer);
      }}
    >
      <Field {...bindField("name")} required autoFocus pattern=".*\S.*" maxLength={200} />
      <RadioChips
        label={t("mcp.form.kind")}
        options={(["command", "url"] as const).map((value) => ({ value, label: t(`mcp.form.kinds.${value}`) }))}
        value={kind}
        onChange={setKind}
      />
      {kind === "command" ? (
        <>
          <TextAreaField
            {...bindField("commandLine")}
            code
            required
            placeholder="npx -y @playwright/mcp"
            hint={t("mcp.form.commandHint")}
          />
          <TextAreaField {...bindField("env")} code placeholder="API_KEY=…" />
          <Field {...bindField("cwd")} />
        </>
      ) : (
        <>
          <Field {...bindField("url")} required inputMode="url" placeholder="https://example.com/mcp" />
          <TextAreaField
            {...bindField("headers")}
            code
            placeholder="Authorization: Bearer …"
            hint={t("mcp.form.oauthHint")}
          />
          <div className="grid gap-3 sm:grid-cols-2">
            <Field {...bindField("clientId")} />
            <Field {...bindField("clientSecret")} type="password" />
          </div>
        </>
      )}
      <Notice>{error}</Notice>
      <div className="flex items-center gap-2">
        <label className="mr-auto flex items-center gap-2">
          <input
            type="checkbox"
            className="accent-accent"
            checked={isEnabled}
            onChange={({ target }) => setIsEnabled(target.checked)}
          />
          {t("mcp.form.enabled")}
        </label>
        <Button variant="quiet" onClick={onClose}>
          {t("mcp.form.cancel")}
        </Button>
        <Button type="submit" variant="primary" busy={busy}>
          {t("save")}
        </Button>
      </div>
    </form>
  );
}

import { Tabs } from "@base-ui/react/tabs";
import type { CommandResults, Preferences, Settings, UsageLimit, UsageLimits } from "@glassbox/protocol";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useOverview } from "../connection/state.ts";
import { useAction, useQuery } from "../connection/use-action.ts";
import { useFieldDraft } from "../drafts/use-field-draft.ts";
import { formatCompactNumber, formatTotalCost } from "../locales/numbers.ts";
import { McpServerList } from "../mcp/server-list.tsx";
import { ForgeList } from "../pull-request/forge-list.tsx";
import { useSelectedWorkspace } from "../shell/layout.ts";
import { UsageTable } from "../team/usage-table.tsx";
import { UserList } from "../team/user-list.tsx";
import { Button } from "../ui/button.tsx";
import { Field, TextAreaField } from "../ui/field.tsx";
import { LoadingState, Notice } from "../ui/notice.tsx";
import { TabList } from "../ui/tabs.tsx";
import { CheckoutList } from "./checkout-list.tsx";
import { ContextSourceList } from "./context-source-list.tsx";
import { EmbeddingsForm } from "./embeddings-form.tsx";
import { ModelList } from "./model-list.tsx";
import { type NumberKind, parseNumberField } from "./number-field.ts";

function PreferenceForm({
  getChanges,
  isUnsaved,
  children,
}: {
  getChanges(): Partial<Preferences>;
  isUnsaved: boolean;
  children: ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  const { busy, error, result: isSaved, run, reset } = useAction<boolean>();
  return (
    <form
      className="space-y-4"
      onChange={reset}
      onSubmit={(event) => {
        event.preventDefault();
        void run(async () => (await sendCommand({ type: "settings.save", ...getChanges() })) === null);
      }}
    >
      {children}
      <Notice>{error}</Notice>
      <div className="flex items-center justify-end gap-3">
        {isUnsaved && !isSaved && <span className="text-warning">{t("drafts.unsaved")}</span>}
        <span role="status" className="text-success">
          {isSaved && t("settings.saved")}
        </span>
        <Button type="submit" variant="primary" busy={busy}>
          {t("save")}
        </Button>
      </div>
    </form>
  );
}

/** Returns the edits to the `saved` value of a setting. They are discarded when that value changes. */
function useSettingDraft<Value extends string | object>(
  name: string,
  saved: Value,
): [Value, (value: Value) => void, boolean] {
  const base = JSON.stringify(saved);
  const [draft, setDraft] = useFieldDraft(`settings/${name}`, { base, value: saved });
  const value = draft.base === base ? draft.value : saved;
  return [value, (edited) => setDraft({ base, value: edited }), JSON.stringify(value) !== base];
}

function InstructionsForm({ settings }: { settings: Settings }): ReactNode {
  const { t } = useTranslation();
  const [instructions, setInstructions, isUnsaved] = useSettingDraft("instructions", settings.instructions);
  return (
    <PreferenceForm isUnsaved={isUnsaved} getChanges={() => ({ instructions })}>
      <TextAreaField
        label={t("settings.instructions")}
        rows={5}
        placeholder={t("settings.instructionsExample")}
        hint={t("settings.instructionsHint")}
        value={instructions}
        onChange={(event) => setInstructions(event.target.value)}
      />
    </PreferenceForm>
  );
}

function InstructionsTab({ settings }: { settings: Settings }): ReactNode {
  const workspace = useSelectedWorkspace();
  return (
    <>
      <InstructionsForm settings={settings} />
      {workspace && <ContextSourceList workspace={workspace} />}
    </>
  );
}

const LIMIT_NAMES: UsageLimit[] = ["chatTokens", "chatCost", "dayTokens", "dayCost", "steps"];

const getLimitKind = (name: UsageLimit): NumberKind => (name.endsWith("Cost") ? "decimal" : "integer");

function LimitsForm({ settings: { ceilings: limits, today } }: { settings: Settings }): ReactNode {
  const { t } = useTranslation();
  const [fieldTexts, setFieldTexts, isUnsaved] = useSettingDraft(
    "limits",
    LIMIT_NAMES.map(
      (name) =>
        limits[name]?.toLocaleString("en", {
          maximumFractionDigits: 6,
          useGrouping: getLimitKind(name) === "integer",
        }) ?? "",
    ),
  );
  const parseLimits = () =>
    LIMIT_NAMES.map((name, index) => [
      name,
      parseNumberField(fieldTexts[index] ?? "", getLimitKind(name), t(`settings.limits.${name}`), t) ?? null,
    ]);
  return (
    <PreferenceForm
      isUnsaved={isUnsaved}
      getChanges={() => ({ ceilings: Object.fromEntries(parseLimits()) as UsageLimits })}
    >
      <p className="text-secondary">{t("settings.limitsDescription")}</p>
      <div className="grid grid-cols-2 gap-3">
        {LIMIT_NAMES.map((name, index) => (
          <Field
            key={name}
            label={t(`settings.limits.${name}`)}
            placeholder={t("settings.noLimit")}
            value={fieldTexts[index]}
            onChange={(event) => setFieldTexts(fieldTexts.with(index, event.target.value))}
          />
        ))}
      </div>
      <p className="text-xs text-tertiary">
        {t("settings.today", {
          tokens: formatCompactNumber(today.tokens),
          cost: formatTotalCost(today) ?? t("usage.unknownCost"),
        })}
      </p>
    </PreferenceForm>
  );
}

const TABS = [
  ["models", ModelList],
  ["instructions", InstructionsTab],
  ["limits", LimitsForm],
  ["tools", McpServerList],
  ["search", EmbeddingsForm],
  ["forges", ForgeList],
  ["users", UserList],
  ["usage", UsageTable],
  ["storage", CheckoutList],
] as const;

const loadSettings = (): Promise<CommandResults["settings.get"]> => sendCommand({ type: "settings.get" });

export function SettingsForm({ initialTab }: { initialTab: (typeof TABS)[number][0] }): ReactNode {
  const { t } = useTranslation();
  const { result: settings, error } = useQuery(loadSettings, useOverview());
  // A tab stays mounted once it has been opened, so that its form keeps its text.
  const [openedTabs, setOpenedTabs] = useState<string[]>([initialTab]);
  if (!settings) return <LoadingState error={error} />;
  return (
    <Tabs.Root
      defaultValue={initialTab}
      onValueChange={(name: string) => setOpenedTabs([...openedTabs, name])}
      className="space-y-4"
    >
      <TabList tabs={TABS.map(([name]) => [name, t(`settings.tabs.${name}`)])} />
      {TABS.map(([name, TabContent]) => (
        <Tabs.Panel key={name} value={name} keepMounted={openedTabs.includes(name)}>
          <TabContent settings={settings} />
        </Tabs.Panel>
      ))}
    </Tabs.Root>
  );
}

import type { Mode } from "@glassbox/protocol";
import { Cpu, Eye, Hand, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useOverview } from "../connection/state.ts";
import { Picker } from "../ui/picker.tsx";

export const MODE_ICONS = { auto: Zap, ask: Hand, plan: Eye } as const;

export function ModePicker({ mode, onChange }: { mode: Mode; onChange(mode: Mode): void }): ReactNode {
  const { t } = useTranslation();
  const text = t(`mode.names.${mode}`);
  const options = (Object.keys(MODE_ICONS) as Mode[]).map((value) => ({
    value,
    name: t(`mode.names.${value}`),
    description: t(`mode.descriptions.${value}`),
  }));
  return (
    <Picker
      label={t("mode.label", { mode: text })}
      icon={MODE_ICONS[mode]}
      text={text}
      isHighlighted={mode !== "auto"}
      options={options}
      value={mode}
      onChange={onChange}
    />
  );
}

interface ModelPickerProps {
  mode: Mode;
  modelId: string | null;
  onChange(modelId: string | null): void;
}

export function ModelPicker({ mode, modelId, onChange }: ModelPickerProps): ReactNode {
  const { t } = useTranslation();
  const { models, roles } = useOverview();
  const getModelName = (targetId?: string | null): string | undefined => models.find(({ id }) => id === targetId)?.name;
  const [selectedName, defaultName] = [
    getModelName(modelId),
    getModelName((mode === "plan" && roles.planning) || roles.main),
  ];
  const text = (modelId ? selectedName : defaultName) ?? t("model.select");
  const options = [
    { value: "", name: t("model.default"), description: defaultName },
    ...models.map(({ id, name }) => ({ value: id, name })),
  ];
  return (
    <Picker
      label={t("model.label", { name: text })}
      icon={Cpu}
      text={text}
      isHighlighted={!(modelId ? selectedName : defaultName)}
      options={options}
      value={modelId ?? ""}
      onChange={(id) => onChange(id || null)}
    />
  );
}

import { MAX_ATTEMPT_COUNT } from "@glassbox/protocol";
import { Columns3, Cpu } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useOverview } from "../connection/state.ts";
import { Picker } from "../ui/picker.tsx";

interface AttemptsPickerProps {
  /** The model id of each attempt after the first, which uses the composer's model. "" is the same model. */
  extraModelIds: string[];
  onChange(extraModelIds: string[]): void;
}

/** Selects how many attempts a new chat's message starts, and their models. */
export function AttemptsPicker({ extraModelIds, onChange }: AttemptsPickerProps): ReactNode {
  const { t } = useTranslation();
  const { models } = useOverview();
  const count = extraModelIds.length + 1;
  const countOptions = Array.from({ length: MAX_ATTEMPT_COUNT }, (_, index) => ({
    value: index + 1,
    name: t("attempts.count", { count: index + 1 }),
    description: index ? t("attempts.multipleHint", { number: index + 1 }) : t("attempts.singleHint"),
  }));
  const modelOptions = [
    { value: "", name: t("attempts.sameModel") },
    ...models.map(({ id, name }) => ({ value: id, name })),
  ];

  function renderModelPicker(modelId: string, index: number): ReactNode {
    const name = modelOptions.find(({ value }) => value === modelId)?.name ?? t("model.select");
    const text = t("attempts.model", { number: index + 2, name });
    return (
      <Picker
        key={index}
        label={text}
        icon={Cpu}
        text={text}
        isHighlighted={false}
        options={modelOptions}
        value={modelId}
        onChange={(selectedId) => onChange(extraModelIds.with(index, selectedId))}
      />
    );
  }

  return (
    <>
      <Picker
        label={t("attempts.count", { count })}
        icon={Columns3}
        text={t("attempts.count", { count })}
        isHighlighted={count > 1}
        options={countOptions}
        value={count}
        onChange={(newCount) =>
          onChange(Array.from({ length: newCount - 1 }, (_, index) => extraModelIds[index] ?? ""))
        }
      />
      {models.length > 1 && extraModelIds.map(renderModelPicker)}
    </>
  );
}

import type { Preferences, Settings } from "@glassbox/protocol";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { sendCommand } from "../connection/socket.ts";
import { useOverview } from "../connection/state.ts";
import { useAction } from "../connection/use-action.ts";
import { Button } from "../ui/button.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { inputClass } from "../ui/field.tsx";
import { Notice } from "../ui/notice.tsx";
import { ModelForm } from "./model-form.tsx";

const ROLES = ["main", "planning", "cheap"] as const;

export function ModelList({ settings: { models, roles } }: { settings: Settings }): ReactNode {
  const { t } = useTranslation();
  const modelOptions = useOverview().models;
  const [editedId, setEditedId] = useState<string | undefined>(models.length ? undefined : "new");
  const { error, run } = useAction();
  const id = useId();
  const isMainFromEnvironment = models.some(({ fromEnvironment }) => fromEnvironment);
  const removedRoles = ROLES.filter((role) => roles[role] && !models.some((model) => model.id === roles[role]));
  const getName = (modelId: string): string | undefined => modelOptions.find((option) => option.id === modelId)?.name;
  const saveRoles = (change: Preferences["roles"]) =>
    run(() => sendCommand({ type: "settings.save", roles: { ...roles, ...change } }));

  if (editedId) {
    const closeForm = () => setEditedId(undefined);
    return (
      <ModelForm
        savedModels={models}
        editedModel={models.find((model) => model.id === editedId)}
        onSaved={closeForm}
        onCancel={closeForm}
      />
    );
  }
  return (
    <div className="space-y-4">
      <ul className="divide-y rounded-lg border empty:hidden">
        {models.map(({ id: modelId, model, baseUrl, fromEnvironment }) => (
          <li key={modelId} className="flex items-center gap-1 py-1.5 pr-1.5 pl-3">
            <div className="min-w-0 flex-1">
              <p className="truncate font-medium">{getName(modelId) ?? model}</p>
              <p className="truncate text-xs text-tertiary">
                {[new URL(baseUrl).host, fromEnvironment && "OPENAI_MODEL"].filter(Boolean).join(" · ")}
              </p>
            </div>
            <Button
              variant="quiet"
              icon={Pencil}
              label={t("settings.edit", { name: getName(modelId) ?? model })}
              onClick={() => setEditedId(modelId)}
            />
            <ConfirmButton
              variant="quiet"
              icon={Trash2}
              disabled={fromEnvironment}
              label={t("settings.remove", { name: getName(modelId) ?? model })}
              confirmText={t("settings.confirmRemove")}
              onConfirm={() => run(() => sendCommand({ type: "model.remove", id: modelId }))}
            />
          </li>
        ))}
      </ul>
      <Notice tone="warning">
        {removedRoles.map((role) => t("settings.roleModelRemoved", { role: t(`settings.roles.${role}`) })).join("\n")}
      </Notice>
      <Button icon={Plus} onClick={() => setEditedId("new")}>
        {t("settings.add")}
      </Button>
      {ROLES.map((role) => (
        <div key={role} className="grid items-center gap-x-4 gap-y-1 sm:grid-cols-2">
          <div>
            <label htmlFor={id + role} className="font-medium">
              {t(`settings.roles.${role}`)}
            </label>
            <p className="text-xs text-tertiary">
              {t(
                role === "main" && isMainFromEnvironment
                  ? "settings.mainFromEnvironment"
                  : `settings.roleDescriptions.${role}`,
              )}
            </p>
          </div>
          <select
            id={id + role}
            className={inputClass}
            disabled={role === "main" && isMainFromEnvironment}
            value={roles[role] ?? ""}
            onChange={(event) => saveRoles({ [role]: event.target.value || undefined })}
          >
            {removedRoles.includes(role) && (
              <option disabled value={roles[role]}>
                {t("model.select")}
              </option>
            )}
            {role !== "main" && <option value="">{t("settings.noModel")}</option>}
            {modelOptions.map((option) => (
              <option key={option.id} value={option.id}>
                {option.name}
              </option>
            ))}
          </select>
        </div>
      ))}
      <Notice>{error}</Notice>
    </div>
  );
}

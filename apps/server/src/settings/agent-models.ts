import type { StoredModelSettings } from "@glassbox/store";
import { formatBaseName } from "./model-names.ts";

const FAMILY_ALIAS = /^(haiku|sonnet|opus|fable)$/;

/**
 * Returns the saved model that an agent's definition calls `name`, without an id if that is `chatModel`, or undefined if
 * there is none. Only the chat's own provider qualifies, so a file in a repository cannot send a chat to another one.
 */
export function selectAgentModel(
  name: string,
  { models, roles }: Pick<StoredModelSettings, "models" | "roles">,
  chatModel: { baseUrl: string; model: string },
): { id?: string } | undefined {
  const isFamilyMember = ({ model }: { model: string }): boolean => FAMILY_ALIAS.test(name) && model.includes(name);
  if (chatModel.model === name || isFamilyMember(chatModel)) return {};
  const { origin } = new URL(chatModel.baseUrl);
  const candidates = models.filter(({ baseUrl }) => new URL(baseUrl).origin === origin);
  const match =
    candidates.find((candidate) => candidate.model === name || formatBaseName(candidate) === name) ??
    candidates.find(isFamilyMember) ??
    candidates.find(({ id }) => name === "haiku" && id === roles.cheap);
  return match && { id: match.id };
}

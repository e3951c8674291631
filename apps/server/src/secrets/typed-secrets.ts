// Replaces the secrets in what a user types with masks, before the text is stored. The log, and so the provider,
// teammates and exports, get only the masks. The values are stored apart, for the chat's own writes and commands.

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type ChatSummary, getCheckoutId } from "@glassbox/protocol";
import {
  detectSecrets,
  formatTypedMask,
  MASK_PATTERN,
  removeOverlaps,
  type Secret,
  type SecretMatch,
} from "@glassbox/runner-protocol";
import type { Sandbox } from "@glassbox/sandbox";
import type { SecretRepository, TypedSecret } from "@glassbox/store";

/** Text with such a word waits for the workspace's secrets, however long its sandbox takes to start. */
const POSSIBLE_SECRET = /\d[!-~]{11}|[!-~]{11}\d|[a-z]{16}/i;
/** Other text waits only this long for the turn's scan, and is then compared with the secrets of the earlier scans. */
const RESCAN_TIMEOUT_MS = 200;
/** An unresponsive sandbox must not block the message that asks about it. */
const LOOKUP_TIMEOUT_MS = 10_000;
const ID_BYTES = 3;
/** Such a value could occur by chance, so it is masked only where it is assigned. */
const ORDINARY_VALUE = /^(?:.{0,5}|\d{0,7}|[A-Za-z][a-z]{0,10})$/;

export type ChatRef = Pick<ChatSummary, "id" | "workspaceId" | "isolated">;

export interface TypedSecrets {
  /** Returns `text` with a mask in place of each secret. A value has one mask throughout a chat. */
  maskText(chat: ChatRef, text: string): Promise<string>;
  /** Deletes the secrets of a chat that could not be created. */
  discard(chatId: string): Promise<void>;
}

interface TypedSecretsDependencies {
  repository: SecretRepository;
  openSandbox(checkoutId: string): Promise<Pick<Sandbox, "findKnownSecrets" | "syncSecrets">>;
}

/** Returns the form in which a runner masks `secret`. */
export const toMaskedSecret = (secret: TypedSecret): Secret => ({
  ...secret,
  isMaskedEverywhere: !ORDINARY_VALUE.test(secret.value),
});

/** Finds every occurrence of the values, including those that nothing around them identifies. */
function findOccurrences(text: string, secrets: TypedSecret[]): SecretMatch[] {
  return secrets
    .filter(({ value }) => !ORDINARY_VALUE.test(value) && text.includes(value))
    .flatMap(({ name, value }) =>
      Array.from(text.matchAll(new RegExp(RegExp.escape(value), "g")), ({ index }) => ({
        name,
        start: index,
        end: index + value.length,
      })),
    );
}

/** An edited message still has its masks, whose names and ids must stay intact. */
function excludeMasks(text: string, matches: SecretMatch[]): SecretMatch[] {
  const masks = [...text.matchAll(MASK_PATTERN)];
  return matches.filter(({ start, end }) =>
    masks.every(({ 0: mask, index }) => end <= index || start >= index + mask.length),
  );
}

export function createTypedSecrets({ repository, openSandbox }: TypedSecretsDependencies): TypedSecrets {
  /** Finds the values of the workspace's own files, which need not look like secrets. */
  async function findKnownSecrets(checkoutId: string, text: string): Promise<SecretMatch[]> {
    // If the sandbox cannot start, the turn reports that. Detection by content still applies.
    const queryRunner = (allowsStale: boolean): Promise<SecretMatch[]> =>
      openSandbox(checkoutId)
        .then((sandbox) => sandbox.findKnownSecrets(text, allowsStale))
        .catch(() => []);
    const lookup = queryRunner(false);
    if (POSSIBLE_SECRET.test(text)) return lookup;
    const matches = await Promise.race([lookup, sleep(RESCAN_TIMEOUT_MS, undefined, { ref: false })]);
    return matches ?? Promise.race([lookup, queryRunner(true), sleep(LOOKUP_TIMEOUT_MS, [], { ref: false })]);
  }

  async function storeSecrets(chat: ChatRef, secrets: TypedSecret[]): Promise<void> {
    await repository.add(chat, secrets);
    // A runner that starts later gets the secrets from the store.
    await openSandbox(getCheckoutId(chat))
      .then((sandbox) => sandbox.syncSecrets())
      .catch(() => {});
  }

  return {
    discard: repository.removeByChat,

    async maskText(chat, typedText) {
      const text = typedText.toWellFormed();
      const knownMatches = await findKnownSecrets(getCheckoutId(chat), text);
      const storedSecrets = await repository.listByChat(chat.id);
      const secretsByValue = new Map(storedSecrets.map((secret) => [secret.value, secret]));

      function getSecret({ name, start, end }: SecretMatch): TypedSecret {
        return secretsByValue.getOrInsertComputed(text.slice(start, end), (value) => {
          return { name, value, mask: formatTypedMask(name, randomBytes(ID_BYTES).toString("hex")) };
        });
      }

      const detectedMatches = removeOverlaps(excludeMasks(text, [...knownMatches, ...detectSecrets(text, "message")]));
      const occurrences = findOccurrences(text, [...storedSecrets, ...detectedMatches.map(getSecret)]);
      const matches = removeOverlaps([...detectedMatches, ...excludeMasks(text, occurrences)]);
      const parts = matches.map(
        (match, index) => text.slice(matches[index - 1]?.end ?? 0, match.start) + getSecret(match).mask,
      );
      const newSecrets = [...secretsByValue.values()].filter((secret) => !storedSecrets.includes(secret));
      if (newSecrets.length) await storeSecrets(chat, newSecrets);
      return parts.join("") + text.slice(matches.at(-1)?.end ?? 0);
    },
  };
}

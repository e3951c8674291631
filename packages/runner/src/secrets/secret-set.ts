// Stores the known secrets, and numbers their masks so that no two values in one file look alike.
import { formatMask, type Secret } from "@glassbox/runner-protocol";

/** Bounds the time that masking takes. Secrets beyond it are masked only where their content identifies them. */
const MAX_SECRET_COUNT = 5000;
const MAX_SECRETS_PER_TEXT = 1000;

export interface SecretSet {
  /** Returns the same array until the set changes. */
  list(): Secret[];
  /**
   * Adds the secrets of one text, and assigns their masks. The numbers of a `file` start at 1, so that they are the
   * same after a restart. Those of a `version` are new, so that an old value is not mistaken for the current one.
   */
  add(secrets: Secret[], source: "file" | "version"): void;
  /** Adds the secrets that are not in the set yet, with the masks that they have. */
  merge(secrets: Secret[]): void;
}

/** Secrets with one identity share a mask. */
const getIdentity = ({ name, value, isMaskedEverywhere }: Secret): string =>
  isMaskedEverywhere ? value : `${name}\0${value}`;

function findFreeMask(name: string, usedMasks: Set<string>): string {
  let number = 1;
  while (usedMasks.has(formatMask(name, number))) number++;
  return formatMask(name, number);
}

export function createSecretSet(): SecretSet {
  /** The variants of one identity differ in their prefixes or suffixes. */
  const variantsByIdentity = new Map<string, Secret[]>();
  const allMasks = new Set<string>();
  let cachedList: Secret[] | undefined;

  const getMask = (secret: Secret): string | undefined => variantsByIdentity.get(getIdentity(secret))?.[0]?.mask;

  function storeSecret(secret: Secret, mask: string): void {
    const variants = variantsByIdentity.get(getIdentity(secret)) ?? [];
    const isNew = !variants.some(
      ({ prefix, suffix }) => secret.isMaskedEverywhere || (prefix === secret.prefix && suffix === secret.suffix),
    );
    if (!isNew && variants[0]?.mask === mask) return;
    const updatedVariants = (isNew ? [...variants, secret] : variants).map((variant) => ({ ...variant, mask }));
    variantsByIdentity.set(getIdentity(secret), updatedVariants);
    allMasks.add(mask);
    cachedList = undefined;
  }

  return {
    list: () => (cachedList ??= [...variantsByIdentity.values()].flat()),

    add(allSecrets, source) {
      const secrets = allSecrets.slice(0, MAX_SECRETS_PER_TEXT);
      const textMasks = new Set(secrets.flatMap((secret) => getMask(secret) ?? []));
      const identitiesByMask = new Map<string, string>();
      for (const secret of secrets) {
        const identity = getIdentity(secret);
        let mask = getMask(secret);
        if (!mask && variantsByIdentity.size >= MAX_SECRET_COUNT) continue;
        mask ??= findFreeMask(secret.name, source === "file" ? textMasks : allMasks);
        // Two values got this mask in different files.
        if (identitiesByMask.getOrInsert(mask, identity) !== identity) mask = findFreeMask(secret.name, allMasks);
        textMasks.add(mask);
        storeSecret(secret, mask);
      }
    },

    merge(secrets) {
      for (const secret of secrets) storeSecret(secret, getMask(secret) ?? secret.mask);
    },
  };
}

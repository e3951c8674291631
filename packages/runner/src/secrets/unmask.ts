// Prevents a mask from being written in place of the secret that it represents.
import { AppError } from "@glassbox/protocol";
import { MASK_PATTERN, type Secret } from "@glassbox/runner-protocol";
import { lstatIfExists } from "@glassbox/system";
import { resolvePath } from "../paths/resolve.ts";
import { loadTextFile } from "../text/text-file.ts";
import type { Masker } from "./masker.ts";
import type { SecretRegistry } from "./secret-registry.ts";

const MAX_PREFIX_LENGTH = 60;

type Replacement = [mask: string, value: string];

/** Resolves each mask in `text`, which is to be written to `path`. Throws unless that file already has the secret. */
export type MaskResolver = (path: string, text: string) => Replacement[];

/** Text that only resembles a mask, as in documentation, has no suffix and names no secret. */
const findMasks = (text: string, { secrets }: Masker): string[] =>
  [...text.matchAll(MASK_PATTERN)]
    .filter(([, name, suffix]) => suffix || secrets.some((secret) => secret.name === name))
    .map(([mask]) => mask);

/** A short value is masked by the text before it, so a write that moves it to another name must register that text. */
function listMovedSecrets(text: string, mask: string, value: string, { secrets }: Masker): Secret[] {
  const secret = secrets.find((candidate) => candidate.mask === mask && candidate.value === value);
  if (!secret || secret.isMaskedEverywhere) return [];
  return text
    .split(mask)
    .slice(0, -1)
    .flatMap((part) => /[\w.-]+[^\w\n]*$/.exec(part.slice(-MAX_PREFIX_LENGTH))?.[0] ?? [])
    .map((prefix) => ({ ...secret, prefix }));
}

export function createMaskResolver(root: string, secrets: SecretRegistry): MaskResolver {
  return (path, text) => {
    if (text.search(MASK_PATTERN) === -1) return [];
    const file = resolvePath(root, path, { onlySandboxRules: true });
    const content = lstatIfExists(file.absolute) ? loadTextFile(file).text : "";
    secrets.registerFile(path);
    const masker = secrets.getMasker();
    const spansByMask = Map.groupBy(masker.findSpans(content), ({ mask }) => mask);
    return [...new Set(findMasks(text, masker))].flatMap((mask): Replacement[] => {
      const [value, ...otherValues] = new Set(
        spansByMask.get(mask)?.map(({ start, end }) => content.slice(start, end)),
      );
      const isLiteral = content.includes(mask);
      if (isLiteral && value === undefined) return [];
      if (isLiteral || value === undefined || otherValues.length)
        throw new AppError("secret_mask_in_file", { mask, path: file.path });
      secrets.mergeSecrets({ secrets: listMovedSecrets(text, mask, value, masker), variables: {} });
      return [[mask, value]];
    });
  };
}

export function unmaskText(text: string, replacements: Replacement[]): string {
  if (!replacements.length) return text;
  const valuesByMask = new Map(replacements);
  const conflict = replacements.find(([mask, value]) => valuesByMask.get(mask) !== value);
  if (conflict) throw new AppError("secret_mask_ambiguous", { mask: conflict[0] });
  return text.replace(MASK_PATTERN, (mask) => valuesByMask.get(mask) ?? mask);
}

export function assertNoMasks(commandLine: string, masker: Masker): void {
  const [mask] = findMasks(commandLine, masker);
  if (mask) throw new AppError("secret_mask_in_command", { mask });
}

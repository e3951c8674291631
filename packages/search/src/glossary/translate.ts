// Translates the Chinese programming terms in a query into English, without a model.
import { GLOSSARY_ENTRIES } from "./entries.ts";
import { CHARACTER_PAIRS } from "./traditional-characters.ts";

interface Glossary {
  translations: Map<string, string[]>;
  simplifiedCharacters: Map<string, string>;
}

export interface Segment {
  text: string;
  /** English alternatives, the usual one first. Empty if the glossary does not have `text`. */
  translations: string[];
}

const MAX_ENTRY_LENGTH = 6;
const HAN_PATTERN = /\p{sc=Han}/u;

let glossary: Glossary | undefined;

function parseGlossary(): Glossary {
  const translations = new Map<string, string[]>();
  for (const entry of GLOSSARY_ENTRIES.trim().split(/; |\n/)) {
    const [chinese = "", english = ""] = entry.split(":");
    for (const word of chinese.split(",")) translations.getOrInsert(word, []).push(...english.split(" "));
  }
  const pairs = CHARACTER_PAIRS.trim().split(/\s/);
  return { translations, simplifiedCharacters: new Map(pairs.map((pair) => [pair.charAt(0), pair.charAt(1)])) };
}

/** Splits `text` into the longest glossary entries, from left to right, and the text between them. */
export function translateText(text: string): Segment[] {
  if (!HAN_PATTERN.test(text)) return [{ text, translations: [] }];
  glossary ??= parseGlossary();
  const { translations, simplifiedCharacters } = glossary;
  const simplified = text.replace(/./g, (character) => simplifiedCharacters.get(character) ?? character);
  const segments: Segment[] = [];
  let segmentStart = 0;
  for (let offset = 0; offset < text.length;) {
    let end = Math.min(offset + MAX_ENTRY_LENGTH, text.length);
    while (end > offset && !translations.has(simplified.slice(offset, end))) end--;
    const words = translations.get(simplified.slice(offset, end));
    if (words) {
      segments.push({ text: text.slice(segmentStart, offset), translations: [] });
      segments.push({ text: text.slice(offset, end), translations: words });
      segmentStart = end;
    }
    offset = Math.max(end, offset + 1);
  }
  return [...segments, { text: text.slice(segmentStart), translations: [] }].filter((segment) => segment.text);
}

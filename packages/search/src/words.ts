/** Matches each part of an identifier such as `parseHTTPHeader`, and each run of letters in a script that has no case. */
const WORD_PATTERN = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]*|[\p{Lo}\p{Lm}\p{M}]+/gu;

/** Returns the distinct words of `text`, in lower case. */
export const extractWords = (text: string): string[] => [
  ...new Set(text.match(WORD_PATTERN)?.map((word) => word.toLowerCase())),
];

/** Cuts only between words or after punctuation that no secret contains, since a part of a secret would not be masked. */
export function truncateText(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const wordStart =
    text
      .slice(0, maxLength + 1)
      .split("")
      .findLastIndex((character) => /[^!-~]|["<>]/.test(character)) + 1;
  return `${text.slice(0, Math.min(wordStart, maxLength)).toWellFormed()}…`;
}

// A command and its arguments as one line. No shell reads it, so only quotes are special.

const WORD_PATTERN = /(?:"[^"]*"|'[^']*'|\S)+/g;

export const splitCommandLine = (line: string): string[] =>
  Array.from(line.matchAll(WORD_PATTERN), ([word]) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));

function quoteWord(word: string): string {
  if (/^[^\s"']+$/.test(word)) return word;
  return word.includes("'") ? `"${word.replaceAll('"', `"'"'"`)}"` : `'${word}'`;
}

export const joinCommandLine = (words: string[]): string => words.map(quoteWord).join(" ");

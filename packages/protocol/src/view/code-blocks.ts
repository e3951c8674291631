/** Only a fence at least as long as the opening one ends the block. The groups are the fence and the content. */
const CODE_BLOCK = /^(`{3,})(?!`).*\r?\n([\s\S]*?)^\1`*/m;

/** Splits a user's message into parts. Those at odd indexes are the contents of its fenced code blocks. */
export const splitCodeBlocks = (text: string): string[] => text.split(CODE_BLOCK).filter((_, index) => index % 3 !== 1);

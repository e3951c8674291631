// Prints the number of `o200k_base` tokens in its standard input.
import { text } from "node:stream/consumers";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

process.stdout.write(String(countTokens(await text(process.stdin))));

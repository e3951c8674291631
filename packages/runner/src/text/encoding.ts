import { AppError } from "@glassbox/protocol";
import iconv from "iconv-lite";

export const UTF8 = "UTF-8";

const MAX_REPORTED_CHARACTERS = 10;

/** The supported encodings, by names that iconv-lite and, except for UTF-32, ripgrep accept. Each has its aliases. */
const ENCODING_ALIASES: Record<string, string[]> = {
  [UTF8]: ["ascii", "utf8sig"],
  "UTF-16LE": [],
  "UTF-16BE": [],
  "UTF-32LE": [],
  "UTF-32BE": [],
  GBK: ["gb2312", "cp936"],
  GB18030: [],
  Big5: ["cp950", "big5hkscs"],
  Shift_JIS: ["cp932", "sjis", "windows31j"],
  "EUC-JP": ["eucjis2004"],
  "EUC-KR": ["cp949"],
  ...Object.fromEntries(
    [874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258].map((codePage) => [
      `Windows-${codePage}`,
      [`cp${codePage}`],
    ]),
  ),
  "ISO-8859-1": ["latin1"],
  "ISO-8859-2": ["latin2"],
  "ISO-8859-5": [],
  "ISO-8859-15": [],
  "KOI8-R": [],
  "KOI8-U": [],
  IBM866: ["cp866"],
};

export const ENCODINGS = Object.keys(ENCODING_ALIASES);

const toNameKey = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

const ENCODINGS_BY_KEY = new Map(
  Object.entries(ENCODING_ALIASES).flatMap(([encoding, aliases]) =>
    [toNameKey(encoding), ...aliases].map((key) => [key, encoding] as const),
  ),
);

/** Returns the standard spelling of `name`, or undefined if it is not a supported encoding. */
export const normalizeEncodingName = (name: string): string | undefined => ENCODINGS_BY_KEY.get(toNameKey(name));

/** Like `normalizeEncodingName`, but throws for an encoding that is not supported. */
export function parseEncodingName(name: string): string {
  const encoding = normalizeEncodingName(name);
  if (!encoding) throw new AppError("encoding_not_supported", { name, supported: ENCODINGS });
  return encoding;
}

/** Whether `encoding` is UTF-16 or UTF-32, in which ASCII text contains NUL bytes. */
export const isWideEncoding = (encoding: string): boolean => /^UTF-(16|32)/.test(encoding);

/** Keeps a byte order mark, as the first character of the result. */
export const decodeText = (bytes: Uint8Array, encoding: string): string =>
  iconv.decode(bytes, encoding, { stripBOM: false });

export const encodeText = (text: string, encoding: string): Uint8Array =>
  iconv.encode(text, encoding, { addBOM: false });

export const canEncode = (encoding: string, text: string): boolean =>
  decodeText(encodeText(text, encoding), encoding) === text;

/** Whether a user can name or choose `encoding` for `bytes`, which may be damaged or truncated. */
export function canDecode(encoding: string, bytes: Buffer): boolean {
  const characters = decodeText(bytes, encoding).replace(/\p{ASCII}+/gu, "");
  const invalidCount = characters.split("\ufffd").length - 1;
  // Bytes are often valid in a legacy encoding by chance, and rarely in UTF-8.
  return encoding === UTF8 ? invalidCount < (characters.length || 1) / 2 : invalidCount <= characters.length / 25;
}

export const createDecoder = (encoding: string): ReturnType<typeof iconv.getDecoder> => iconv.getDecoder(encoding);

/** Throws unless `text` survives a round trip through `encoding`. `path` is for the error message. */
export function assertEncodable(text: string, encoding: string, path: string): void {
  if (!text.isWellFormed()) throw new AppError("text_lone_surrogate");
  if (encoding === UTF8 || canEncode(encoding, text)) return;
  const characters = [...new Set(text)].filter((character) => !canEncode(encoding, character));
  throw new AppError("text_not_encodable", {
    path,
    encoding,
    characters: characters.slice(0, MAX_REPORTED_CHARACTERS).join(" "),
  });
}

import { expect, it } from "vitest";
import { createMasker } from "../secrets/masker.ts";
import { joinWrappedSecrets } from "./wrapped-secrets.ts";

const STRIPE_KEY = ["sk", "live", "4eC39HqLyjWDarjtT1zdp7dcQ9xZ"].join("_");
const GITHUB_TOKEN = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINux"].join("_");
const JWT = [
  "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9",
  "eyJzdWIiOiI4ODEyIiwibmFtZSI6IkxpIn0",
  "Qm7xK2vLp9RtZ4nW8cYd3HsJ6fUa1BeG",
].join(".");

const masker = createMasker([]);
const maskLines = (...lines: string[]): string => masker.mask(joinWrappedSecrets(lines.join("\n"), masker));

it.each([STRIPE_KEY, GITHUB_TOKEN, JWT])("masks %s wherever it wraps", (secret) => {
  for (let index = 1; index < secret.length; index++) {
    const text = maskLines(`Use ${secret.slice(0, index)}`, `${secret.slice(index)} today.`);
    // The last few characters can resemble a word, and do not reveal the secret.
    const expected = secret.length - index > 4 ? /^Use \[secret:[^\]]+\] today\.$/ : /^Use \[secret:/;
    expect(text, `at index ${index}`).toMatch(expected);
  }
});

it("masks a secret over several lines and a page break, and keeps the next line", () => {
  const [first = "", ...rest] = JWT.match(/.{1,30}/g) ?? [];
  expect(maskLines("Token", first, "[Page 2 of 2]", ...rest, "The end.")).toMatch(
    /^Token\n\[secret:[^\]]+\]\n\[Page 2 of 2\]\nThe end\.$/,
  );
});

it.each(["Then restart.", "2. Restart", "DB_HOST=db1", "Host: db1", "然后重启", GITHUB_TOKEN])(
  "does not join %s to a complete secret",
  (nextLine) => {
    const text = `API_KEY=${STRIPE_KEY}\n${nextLine}`;
    expect(joinWrappedSecrets(text, masker)).toBe(text);
  },
);

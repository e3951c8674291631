import { generateKeyPairSync } from "node:crypto";
import { toErrorInfo } from "@glassbox/protocol";
import { parseEnvFileSecrets } from "@glassbox/runner-protocol";
import { describe, expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";
import { createMasker, type Masker } from "./masker.ts";
import { createStreamMasker } from "./stream-masker.ts";

const KEY = "pay_0123456789abcdefghij";
const ENV = `PORT=3000\nPAY_KEY=${KEY}\nDB_PASSWORD=postgres\n`;

const createEnvMasker = (env: string): Masker => createMasker(parseEnvFileSecrets(env));

describe("secret detection", () => {
  test.each([
    [`export API_KEY="${KEY}" # live`, 'export API_KEY="[secret:API_KEY]" # live'],
    ["# OLD_TOKEN=abcdefghijklmnop", "# OLD_TOKEN=[secret:OLD_TOKEN]"],
    ["dbPassword = 'a b#c'", "dbPassword = '[secret:dbPassword]'"],
    [
      "JDBC=jdbc:postgresql://db/app?user=a&password=abc",
      "JDBC=jdbc:postgresql://db/app?user=a&password=[secret:JDBC]",
    ],
    ['CONN="Server=db;AccountKey=Zq/x+a==;Tls=1"', 'CONN="Server=db;AccountKey=[secret:CONN];Tls=1"'],
    ["DSN=root:p!x@tcp(db:3306)/app", "DSN=root:[secret:DSN]@tcp(db:3306)/app"],
    ['CREDS={"user":"a","password":"pw"}', 'CREDS={"user":"a","password":"[secret:CREDS]"}'],
    ["DB=postgres://u:pa/ss#x@h/db", "DB=postgres://u:[secret:DB]@h/db"],
    ["SMTP_PASS=密码123", "SMTP_PASS=[secret:SMTP_PASS]"],
    ["DATABASE_URL=postgres://app:app@db/app", "DATABASE_URL=postgres://app:[secret:DATABASE_URL]@db/app"],
    ["HOOK=https://example.com/T1/a1b2c3d4e5f6g7h8i9j0k1", "HOOK=https://example.com/T1/[secret:HOOK]"],
    [
      'PRIVATE_KEY="-----BEGIN KEY-----\nAAAAbbbbCCCCdddd\nEEEEffffGGGGhhhh\n-----END KEY-----"',
      'PRIVATE_KEY="-----BEGIN KEY-----\n[secret:PRIVATE_KEY]\n[secret:PRIVATE_KEY#2]\n-----END KEY-----"',
    ],
  ])("%j contains a secret", (env, masked) => expect(createEnvMasker(env).mask(env)).toBe(masked));

  test.each([
    "NODE_ENV=development",
    "MODEL=deepseek-v3-0324-instruct-2025",
    "AUTH_URL=https://login.example.com/oauth",
    "CDN=http://localhost:3000/@scope/name",
    "AUTH_ENABLED=true",
    "MAX_TOKENS=4096",
    "TOKEN_TTL=3600",
    "API_KEY=",
    "API_KEY=your-key-goes-here",
    "API_KEY=$OTHER_KEY",
    "MONKEY=a-long-banana-name",
  ])("%j contains no secret", (env) => expect(parseEnvFileSecrets(env)).toEqual([]));
});

test("a short value is masked only where it is assigned", () => {
  const { mask } = createEnvMasker(`${ENV}TOKEN_STORAGE_KEY=access_token`);
  const code = 'res.access_token; import postgres from "postgres"; MY_DB_PASSWORD=postgres; DB_PASSWORD=postgresql;';
  expect(mask(code)).toBe(code);
  expect(mask(`{ DB_PASSWORD: 'postgres', "DB_PASSWORD":"postgres" }`)).not.toContain("postgres");
});

test("a stream is masked identically wherever its chunks are split", () => {
  const masker = createEnvMasker(ENV);
  const text = `pay_01 ${KEY}${KEY} DB_PASSWORD=postgresql DB_PASSWORD=postgres\npay`;
  for (let first = 0; first < text.length; first++)
    for (let second = first; second < text.length; second++) {
      const maskChunk = createStreamMasker(() => masker);
      const chunks = [text.slice(0, first), text.slice(first, second), text.slice(second)];
      expect(chunks.map((chunk) => maskChunk(chunk)).join("") + maskChunk("", true)).toBe(masker.mask(text));
    }
});

test.each<[string, Record<string, string | Uint8Array>, string]>([
  ["escape codes inside the value", { ".env": ENV }, "grep --color=always 345 .env"],
  ["a file in UTF-16", { ".env": Buffer.from(`\ufeff${ENV.replaceAll("\n", "\r\n")}`, "utf16le") }, `echo ${KEY}`],
  ["a nested ignored file", { ".gitignore": "*", "a/b/.env.production": ENV }, "grep -r PAY ."],
  ["a file that the command creates", { seed: ENV }, "mkdir a; cp seed a/.env; cat a/.env"],
  ["a file that the command deletes", { ".env": ENV }, "mv .env old; cat old"],
  ["truncated output", { ".env": ENV }, ". ./.env; for n in $(seq 9000); do printf $PAY_KEY; done"],
])("a command's output is masked with %s", async (_, files, command) => {
  const { head, tail, title } = await createTestWorkspace(files).runShell(command);
  expect(head).toContain("[secret:PAY_KEY]");
  expect(head + tail + title).not.toMatch(/pay_0|ghij/);
});

test("reads, search matches, diffs and errors are masked, even where a line is truncated inside the value", async () => {
  const longToken = `tok_${"0123456789".repeat(120)}`;
  const { readFile, searchText, replaceText, deleteFile } = createTestWorkspace({
    ".env": `${ENV}LONG_TOKEN=${longToken}\n`,
    "a.js": `use("${KEY}", 1)`,
  });
  const { files } = await searchText({ pattern: ", 1" });
  const { text = "", start, end } = files[0]?.hits[0] ?? {};
  expect([text, text.slice(start, end)]).toEqual(['use("[secret:PAY_KEY]", 1)', ", 1"]);
  const results = [
    await readFile({ path: "a.js" }),
    await searchText({ pattern: "LONG_TOKEN" }),
    await searchText({ pattern: "789$" }),
    await replaceText("PAY_KEY=pay_wrong", "x", ".env").catch(toErrorInfo),
    await deleteFile({ path: ".env", readState: {} }),
  ];
  expect(JSON.stringify(results)).not.toMatch(/0123456789|=postgres/);
});

test("an error keeps its code, and its message and parameters are masked", async () => {
  const { replaceText } = createTestWorkspace({ ".env": ENV });
  const error = await replaceText("PAY_KEY=pay_0123456789abcdefghix", "x", ".env").then(() => undefined, toErrorInfo);
  expect(error?.code).toBe("edit_text_not_found");
  for (const text of [error?.message, JSON.stringify(error?.params)]) {
    expect(text).toContain("PAY_KEY=[secret:PAY_KEY]");
    expect(text).not.toContain(KEY);
  }
});

describe("a mask never overwrites its value", () => {
  const MASKED = "PORT=3000\nPAY_KEY=[secret:PAY_KEY]\nDB_PASSWORD=[secret:DB_PASSWORD]\n";

  test("a write, an edit and a patch restore the value", async () => {
    const { rewriteFile, replaceText, applyPatchText, readText } = createTestWorkspace({ ".env": ENV });
    await rewriteFile(`${MASKED}A=1\n`, ".env");
    await replaceText("PAY_KEY=[secret:PAY_KEY]", "# Live\nPAY_KEY=[secret:PAY_KEY]", ".env");
    await applyPatchText(
      "--- a/.env\n+++ b/.env\n@@\n-DB_PASSWORD=[secret:DB_PASSWORD]\n+PG_PASSWORD=[secret:DB_PASSWORD]\n A=1\n",
    );
    expect(readText(".env")).toBe(`PORT=3000\n# Live\nPAY_KEY=${KEY}\nPG_PASSWORD=postgres\nA=1\n`);
  });

  test("a mask is rejected in a command, and in a file that does not contain its value", async () => {
    const { runShell, writeFile, replaceText, readText, exists } = createTestWorkspace({
      ".env": ENV,
      f: "import postgres",
    });
    await expect(runShell(`echo '${MASKED}' > .env`)).rejects.toThrow(/was not run/);
    await expect(writeFile({ path: ".env.example", content: MASKED, readState: {} })).rejects.toThrow(
      /nothing was changed/,
    );
    await expect(replaceText("import", "[secret:DB_PASSWORD]")).rejects.toThrow(/nothing was changed/);
    expect([readText(".env"), exists(".env.example")]).toEqual([ENV, false]);
  });

  test("a write is rejected if the file also contains the mask as literal text", async () => {
    const { rewriteFile, readText } = createTestWorkspace({ ".env": `# [secret:PAY_KEY]\n${ENV}` });
    await expect(rewriteFile(MASKED, ".env")).rejects.toThrow(/nothing was changed/);
    expect(readText(".env")).toContain(KEY);
  });

  test("two files with different values for one name each keep their own", async () => {
    const testEnvText = ENV.replace(KEY, "test_9876543210jihgfedcba");
    const { rewriteFile, readText } = createTestWorkspace({ ".env": ENV, ".env.test": testEnvText });
    for (const path of [".env", ".env.test"]) await rewriteFile(`${MASKED}A=1\n`, path);
    expect([readText(".env"), readText(".env.test")]).toEqual([`${ENV}A=1\n`, `${testEnvText}A=1\n`]);
  });
});

describe("files other than .env", () => {
  const LINES = ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASC", "c2hvcnQgbGFzdCBsaW5l+/=="] as const;
  const formatPem = (label: string, newline = "\n"): string =>
    [`-----BEGIN ${label}-----`, ...LINES, `-----END ${label}-----`, ""].join(newline);
  /** Writes `content` to `path` and to an ordinary file, and reads the latter. */
  const readCopy = async (path: string, content: string): Promise<string> => {
    const workspace = createTestWorkspace({ [path]: content, "notes.txt": content });
    return (await workspace.readPage({ path: "notes.txt" })).lines.join("\n");
  };

  test.each([
    ["certs/server.key", formatPem("RSA PRIVATE KEY", "\r\n")],
    ["certs/api.example.com.key", formatPem("PRIVATE KEY")],
    ["signing.key", formatPem("PGP PRIVATE KEY BLOCK").replace("\n", "\nComment: Thisisnosecretatall\n\n")],
    ["shop-412345-0a1b2c3d4e5f.json", JSON.stringify({ private_key: formatPem("PRIVATE KEY") })],
    ["secrets.toml", `private_key = """\n${formatPem("PRIVATE KEY")}"""\n`],
    ["b/secrets.toml", `config = """\npassword = ${LINES[0]}\napi_key = "${LINES[1]}"\n"""\n`],
    ["a/secrets.toml", `token = '''${LINES[0]}'''\npassword = """${LINES[1]}"""\n`],
    [".npmrc", `@shop:registry=https://me:${LINES[0]}@example.com/\n; _authToken=${LINES[1]}\n`],
    ["deploy/id_ed25519_work", formatPem("OPENSSH PRIVATE KEY")],
    ["config/serviceAccountKey.json", JSON.stringify({ private_key: formatPem("PRIVATE KEY") })],
    ["web/.npmrc", `//npm.example.com:8443/a/:_authToken=${LINES[0]}\n//b.example.com/:_password=${LINES[1]}\n`],
    [".streamlit/secrets.toml", `api_key = "${LINES[0]}"\n[db]\npassword = "${LINES[1]}"\n`],
  ])("the secrets of %s are masked in every file", async (path, content) => {
    const text = await readCopy(path, content);
    expect(text.match(/\[secret:/g)).toHaveLength(2);
    for (const line of LINES) expect(text).not.toContain(line);
  });

  test.each([
    ["certs/server.pem", formatPem("CERTIFICATE")],
    ["public.key", LINES[0]],
  ])("%s contains no secret", async (path, content) => expect(await readCopy(path, content)).toBe(content.trim()));

  test("a private key is masked in a file with any name", async () =>
    expect(await readCopy("a.txt", formatPem("PRIVATE KEY"))).toContain(
      "[secret:PRIVATE_KEY]\n[secret:PRIVATE_KEY#2]",
    ));

  test("a file that contains only a raw key is masked", async () =>
    expect(await readCopy("config/master.key", `${LINES[0]}\n`)).toBe("[secret:PRIVATE_KEY]"));

  test("a public key is not masked, and the lines of a test key are masked only within that key", async () => {
    const { privateKey, publicKey } = generateKeyPairSync("ec", {
      namedCurve: "P-256",
      privateKeyEncoding: { type: "sec1", format: "pem" },
      publicKeyEncoding: { type: "spki", format: "pem" },
    });
    const workspace = createTestWorkspace({
      "private.pem": privateKey,
      "public.pem": publicKey,
      "tests/a.pem": formatPem("PRIVATE KEY"),
    });
    await workspace.diffFiles({ files: [{ path: "tests/a.pem", before: "", after: btoa(formatPem("PRIVATE KEY")) }] });
    expect((await workspace.runShell(`cat public.pem; echo ${LINES[0]}`)).head).toBe(`${publicKey}${LINES[0]}\n`);
    expect((await workspace.runShell("cat private.pem tests/a.pem")).head.match(/^\[secret:/gm)).toHaveLength(5);
  });
});

test("each of 1000 values with a common prefix gets its own mask, even directly after a partial match", () => {
  const getValue = (index: number): string => `aaaaaa-value-${index}`;
  const masker = createEnvMasker(
    `${Array.from({ length: 1000 }, (_, index) => `KEY_${index}=${getValue(index)}`).join("\n")}\nPIN=12`,
  );
  expect(masker.mask(`a${getValue(7)} ${getValue(770)}${getValue(77)} PIN=12 aaaaaa-`)).toBe(
    "a[secret:KEY_7] [secret:KEY_770][secret:KEY_77] PIN=[secret:PIN] aaaaaa-",
  );
});

test("a read masks the secret of a .env file that was created after the previous operation", async () => {
  const workspace = createTestWorkspace({ "notes.txt": "Log in with correct-horse-battery.\n" });
  await workspace.readPage({ path: "notes.txt" });
  workspace.writeFiles({ ".env": "DB_PASSWORD=correct-horse-battery\n" });
  expect((await workspace.readPage({ path: "notes.txt" })).lines).toEqual(["Log in with [secret:DB_PASSWORD]."]);
});

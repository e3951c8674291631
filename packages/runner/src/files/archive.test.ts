import { execSync } from "node:child_process";
import { unpackFiles } from "@glassbox/runner-protocol";
import { expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";

test("a zip has tracked files that are ignored, links and empty directories, and lists what it omits", async () => {
  const workspace = createTestWorkspace({
    ".gitignore": "*.log\ndist/\nignored-link\n",
    "a.txt": "a",
    "tracked.log": "",
    "untracked.log": "",
    "dist/tracked.js": "",
    "dist/untracked.js": "",
    "node_modules/x/index.js": "",
    "nested/.gitignore": "*.lock\n",
    "nested/tracked.lock": "",
  });
  const script = `git init -q && git add -f tracked.log dist/tracked.js && git -C nested init -q && git -C nested add -f .
    mkdir links && ln -s ../a.txt links/file && ln -s /absent dangling && ln -s dist directory-link
    ln -s a.txt ignored-link && ln -s a.txt dist/link
    mkdir -p empty/inner .git/info && echo excluded-link >> .git/info/exclude && ln -s a.txt excluded-link`;
  execSync(script, { cwd: workspace.root });
  expect(await workspace.listArchiveFiles({ limit: 99 })).toEqual({
    paths: [
      ".gitignore",
      "a.txt",
      "dangling",
      "directory-link",
      "dist/tracked.js",
      "empty/inner/",
      "links/file",
      "nested/.gitignore",
      "nested/tracked.lock",
      "tracked.log",
    ],
    total: 10,
    ignoredPaths: [
      ".git/",
      "dist/link",
      "dist/untracked.js",
      "excluded-link",
      "ignored-link",
      "nested/.git/",
      "node_modules/",
      "untracked.log",
    ],
  });
  const params = { paths: ["links/file", "dangling", "a.txt", "empty/inner/", "absent"], rescansSecrets: true };
  expect(unpackFiles(await workspace.packFiles(params))).toMatchObject([
    { bytes: Buffer.from("../a.txt"), mode: expect.toSatisfy((mode) => mode >> 12 === 0o12) },
    { bytes: Buffer.from("/absent") },
    { bytes: Buffer.from("a") },
    { byteLength: 0, mode: expect.toSatisfy((mode) => mode >> 12 === 0o4) },
    { skipReason: "unreadable" },
  ]);
});

test("a zip omits secret files and copies of their values, masks short passwords, and keeps samples", async () => {
  const files = {
    ".env": "API_KEY=a1b2c3d4e5f6a7b8\n",
    "copy.js": "use('a1b2c3d4e5f6a7b8');\n",
    "docker-compose.yml": "environment:\n  POSTGRES_PASSWORD: postgres\n",
    "README.md": "Use postgres://app:devpass1@localhost/db\n",
    "login.test.js": "login({ password: 'hunter22' });\n",
    "config.yml": "password: marmalade\r\n",
    "auth.py": "password = b64pwd\n",
  };
  const packed = unpackFiles(
    await createTestWorkspace(files).packFiles({ paths: Object.keys(files), rescansSecrets: true }),
  );
  expect(packed.map((file) => ("skipReason" in file ? file.skipReason : file.bytes.toString()))).toEqual([
    "secret",
    "secret",
    files["docker-compose.yml"],
    "Use postgres://app:[secret:URL_PASSWORD#0]@localhost/db\n",
    files["login.test.js"],
    "password: [secret:password]\r\n",
    files["auth.py"],
  ]);
  expect(packed.filter((file) => "isMasked" in file && file.isMasked)).toHaveLength(2);
});

test("a zip masks a token in a test, and omits a test with a value from a .env file", async () => {
  const files = {
    "tests/test_cookies.py": 'HEADER = """\nSet-Cookie: SESSIONID=9F3B0C7E51AD4826B7E0D19C43FA5B62; Path=/\n"""\n',
    "tests/test_api.py": "use('a1b2c3d4e5f6a7b8')\n",
  };
  const workspace = createTestWorkspace({ ...files, ".env": "API_KEY=a1b2c3d4e5f6a7b8\n" });
  expect(unpackFiles(await workspace.packFiles({ paths: Object.keys(files), rescansSecrets: true }))).toMatchObject([
    { bytes: Buffer.from('HEADER = """\nSet-Cookie: [secret:Set-Cookie#0]; Path=/\n"""\n'), isMasked: true },
    { skipReason: "secret" },
  ]);
});

test("a zip omits a file that an earlier zip included, once its content is a known secret", async () => {
  const workspace = createTestWorkspace({ "api.py": "use('a1b2c3d4e5f6a7b8')\n" });
  const params = { paths: ["api.py"], rescansSecrets: true };
  expect(unpackFiles(await workspace.packFiles(params))).toMatchObject([
    { bytes: Buffer.from("use('a1b2c3d4e5f6a7b8')\n") },
  ]);
  await workspace.writeFile({ path: ".env", content: "API_KEY=a1b2c3d4e5f6a7b8\n", readState: {} });
  expect(unpackFiles(await workspace.packFiles(params))).toEqual([{ skipReason: "secret" }]);
});

import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { createTestWorkspace } from "../workspace.fixture.ts";
import { convertToMarkdown } from "./markdown.ts";

const buildMap = (files: Record<string, string>): Promise<string> => createTestWorkspace(files).buildRepositoryMap({});

test("the repository map lists a small project's files and a large project's directories", async () => {
  expect(await buildMap({})).toBe("");
  const manifest = JSON.stringify({ scripts: { dev: "vite" }, dependencies: { react: "^19.1.0", "@types/a": "1" } });
  const smallProject = {
    "web/package.json": manifest,
    "web/pnpm-lock.yaml": "",
    "requirements.txt": "flask>=3\n# no\n",
  };
  expect((await buildMap(smallProject)).split("\n")).toEqual([
    "All files: requirements.txt, web/package.json, web/pnpm-lock.yaml",
    "requirements.txt (pip). Dependencies: flask",
    "web/package.json (pnpm). Scripts: dev (vite). Dependencies: react@19",
  ]);
  const largeProject = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`src/m${index}/a.ts`, ""]));
  expect(await buildMap(largeProject)).toMatch(/^Top level: src\/\nsrc\/: m0\/.*\+490 more$/);
});

test("skills load in any encoding, and with invalid or missing front matter", async () => {
  const getSkillPath = (name: string): string => `.agents/skills/${name}/SKILL.md`;
  const skills = await createTestWorkspace({
    [getSkillPath("a")]: "\ufeff---\r\nname: forms\r\ndescription: Use when: a form is built\r\n---\r\nBody.\r\n",
    [getSkillPath("b")]: iconv.encode(
      "---\ndescription: >\n  团队发布新版本时\n  使用的步骤说明\ndisable-model-invocation: true\n---\n先运行全部测试。\n",
      "gbk",
    ),
    [getSkillPath("c")]: "# No front matter\nBody.",
    [getSkillPath("d")]: "---\nname: [broken\n---\nStill here.",
    ".agents/skills/README.md": "",
  }).listSkills({});
  expect(skills.map(({ name, description, isUserOnly }) => [name, description, isUserOnly])).toEqual([
    ["forms", "Use when: a form is built", false],
    ["b", "团队发布新版本时 使用的步骤说明", true],
    ["c", "# No front matter", false],
    ["d", "Still here.", false],
  ]);
});

test("a page's main content is decoded with its declared charset and converted to Markdown with absolute links", () => {
  const html =
    '<!DOCTYPE html><html><head><meta charset="gbk"><title>手册</title></head><body><nav>Menu</nav><main><p>见 <a href="../b">下一页</a></p><pre><code>a &lt; b</code></pre><script>x()</script></main></body></html>';
  const page = {
    base64: Buffer.from(iconv.encode(html, "gbk")).toString("base64"),
    type: "text/html",
    url: "https://example.com/docs/a",
  };
  expect(convertToMarkdown(page)).toBe("# 手册\n\n见 [下一页](https://example.com/b)\n\n```\na < b\n```");
});

test.each(["AGENTS.md", "CLAUDE.md", ".cursor/rules/a.mdc", ".github/instructions/a.instructions.md"])(
  "a read reports that a nested %s may apply only below its directory",
  async (name) => {
    const paths = ["a.ts", "other/a.ts", "源码/a.ts", "源码/deep/a.ts"];
    const files = [name, `源码/${name}`, ...paths].map((path) => [path, "Text."]);
    const { readPage } = createTestWorkspace(Object.fromEntries(files));
    const pages = await Promise.all(paths.map((path) => readPage({ path })));
    expect(pages.map(({ mayHaveRules }) => mayHaveRules)).toEqual([false, false, true, true]);
  },
);

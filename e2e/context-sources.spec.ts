import { symlinkSync } from "node:fs";
import { mockCommand, mockToolCall } from "@glassbox/testing";
import { expect, test } from "./support/fixtures.ts";
import { createRepository } from "./support/git.ts";

test("the sandbox shows the rules above a workspace and the user's skills, and no other file there", async ({
  testEnv,
}) => {
  const { tempDir, model } = testEnv;
  createRepository(testEnv, "project", {
    "AGENTS.md": "Use loquat.",
    "CLAUDE.md": "@AGENTS.md @notes.md @~/key.md",
    "notes.md": "quince",
    "api/a.ts": "",
  });
  tempDir.writeFiles({
    "home/key.md": "quince",
    "home/.claude/CLAUDE.md": "Use sloe.",
    "home/.claude/settings.json": "quince",
    "home/.claude/skills/README.md": "",
    "home/dotfiles/ship/SKILL.md": "---\ndescription: Ships a release\n---\nUse medlar.",
    "home/dotfiles/ship/run.sh": "echo damson",
  });
  const skillDirectory = tempDir.resolvePath("home/.claude/skills/ship");
  symlinkSync("../../dotfiles/ship", skillDirectory);
  symlinkSync(tempDir.resolvePath("home/key.md"), tempDir.resolvePath("project/GEMINI.md"));
  model.enqueueResponses(
    mockToolCall("read_file", { path: `${skillDirectory}/SKILL.md` }),
    mockCommand(`cat ../*.md ${skillDirectory}/../../settings.json | grep quin; sh ${skillDirectory}/run.sh`),
  );
  await testEnv.runTurn("Go.", "--workspace", tempDir.resolvePath("project/api"));
  expect(model.getRequest().raw.match(/quince|sloe|loquat|Ships a release|medlar|damson/g)).toEqual([
    "sloe",
    "loquat",
    "Ships a release",
    "Ships a release",
    "medlar",
    "damson",
  ]);
});

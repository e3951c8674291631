import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import { createTestWorkspace, takeCheckpoint } from "../workspace.fixture.ts";

test.for(["src/.env", "new/deep/.env.local", "ignored/.env", "dist/.env", "hidden/.env"])(
  "a later scan finds the new file %s",
  async (path) => {
    const workspace = createTestWorkspace({
      ".gitignore": "ignored/\ndist/\n.env*\n",
      ...Object.fromEntries(["src", "ignored", "dist", "hidden"].map((directory) => [`${directory}/a.txt`, ""])),
    });
    if (path.startsWith("hidden"))
      await workspace.setIgnoreRules({
        files: [{ path: workspace.resolvePath(".glassboxignore"), text: "hidden/" }],
        hiddenPaths: [],
      });
    await takeCheckpoint(workspace, []);
    await workspace.scanSecrets({});
    execSync(`mkdir -p $(dirname ${path}) && echo API_KEY=quinceloquatmedlar > ${path}`, { cwd: workspace.root });
    await takeCheckpoint(workspace);
    await workspace.scanSecrets({});
    expect(await workspace.findKnownSecrets({ text: "quinceloquatmedlar" })).toMatchObject([{ name: "API_KEY" }]);
  },
);

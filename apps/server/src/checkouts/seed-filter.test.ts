import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { createSeedFilter } from "./seed-filter.ts";
import { copyTree } from "./tree-copy.ts";

test("the seed gets the entries of the workspace's directory that no .glassboxignore hides", async () => {
  using directory = createTempDirectory();
  const { resolvePath } = directory;
  directory.writeFiles({
    "source/.glassboxignore": "*.key\n",
    "source/sibling.txt": "",
    "source/app/a.key": "",
    "source/app/a.txt": "",
    "source/app/数据/.glassboxignore": "/private/\n.glassboxignore\n",
    "source/app/数据/private/b.txt": "",
    "source/app/c.txt": "",
    "workspace/app/.glassboxignore": "c.txt\n",
  });
  const paths: string[] = [];
  const onCopied = createSeedFilter(
    { addEntry: (path) => paths.push(Buffer.from(path, "latin1").toString()) },
    { subdirectory: "app", sourceTrees: ["source", "workspace"].map((name) => resolvePath(name)) },
  );
  await copyTree(resolvePath("source"), resolvePath("target"), { onCopied });
  expect(paths.sort()).toEqual(["a.txt", "数据"]);
});

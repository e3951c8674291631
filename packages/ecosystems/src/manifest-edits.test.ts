import * as fc from "fast-check";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import type { ProjectDirectory } from "./ecosystem.ts";
import { declarePackages } from "./python/declarations.ts";
import { findElements } from "./xml.ts";

const PARAMETERS = { seed: 1, numRuns: 200 };

const createProject = (pyproject: string): ProjectDirectory => ({
  absolutePath: "/",
  workspaceRoot: "/",
  has: () => false,
  readText: () => pyproject,
  listNames: () => [],
  findNearest: () => undefined,
  listParents: () => [],
});

test("a requirement is appended to a TOML array of any layout", async () => {
  const gap = fc.constantFrom("", " ", "\n  ", ' # "six", ]\n');
  const item = fc.tuple(gap, fc.constantFrom('"a"', "'b[c]'", `"d; e == '#'"`), gap).map((parts) => parts.join(""));
  const property = fc.asyncProperty(fc.array(item), fc.boolean(), async (items, hasTrailingComma) => {
    const source = `[project]\nname = "app"\ndependencies = [${items.join()}${items.length && hasTrailingComma ? "," : ""}]\n`;
    const packages = [{ specifier: "six>1", name: "six", version: ">1" }];
    const edit = await declarePackages(createProject(source), { packages, isDev: false, output: "" });
    const { dependencies } = parse(source).project as { dependencies: string[] };
    expect(parse(edit?.text ?? "")).toEqual({ project: { name: "app", dependencies: [...dependencies, "six>1"] } });
  });
  await fc.assert(property, PARAMETERS);
});

test("findElements ignores comments, CDATA, empty elements and other depths", () => {
  const noise = fc
    .array(fc.constantFrom("<!-- <b>x</b> -->", "<![CDATA[</a>]]>", "<b/>", '<c d="e"><b>x</b></c>', "\n"))
    .map((parts) => parts.join(""));
  const property = fc.property(noise, noise, (before, after) => {
    const text = `<?xml version="1.0"?><a>${before}<b>expected</b>${after}</a>`;
    const contents = findElements(text, "a/b").map(({ contentStart, contentEnd }) =>
      text.slice(contentStart, contentEnd),
    );
    expect(contents).toEqual(["expected"]);
  });
  fc.assert(property, PARAMETERS);
});

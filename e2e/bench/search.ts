// Measures search_code on the git repositories that the arguments name. Each query is a commit's subject, and its
// relevant files are the source files that the commit changed. The baseline is ripgrep, with files ranked by the number
// of distinct query words that they contain.
// `--model DIRECTORY` adds a static embeddings model. `--translations FILE` names a JSON object from commit subjects to
// their translations; those queries are then also scored separately, in both languages.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { ChatEvent } from "@glassbox/protocol";
import { type MockResponse, mockCommand, mockToolCall } from "@glassbox/testing";
import { rgPath } from "@vscode/ripgrep";
import { filterEvents, getEvent } from "../support/events.ts";
import { createTestEnv } from "../support/test-env.ts";
import { computePercentile } from "./statistics.ts";
import { NO_OP_SCRIPT } from "./timing.ts";

const MAX_QUERY_COUNT = 300;
const MAX_READ_COUNT = 100;
const SOURCE_PATH_PATTERN = /\.([cm]?[jt]sx?|py|go|rs|java)$/;
/** Matches the note that search_code adds to its result while the index is incomplete. */
const INCOMPLETE_INDEX_PATTERN = /still being built/;
/** A translation that keeps an English identifier is easier, so those with no Latin letter are also scored alone. */
const TRANSLATION_SUBSETS = Object.entries({ all: /./, "no Latin letter": /^[^a-z]+$/i });

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: { model: { type: "string" }, translations: { type: "string" } },
});
const translations = new Map<string, string>(
  options.translations ? Object.entries(JSON.parse(readFileSync(options.translations, "utf8"))) : [],
);

interface Query {
  text: string;
  relevantPaths: string[];
}

interface SearchRun {
  /** The ranked paths for each query. */
  rankings: string[][];
  timingCells: string[];
}

const runGit = (repository: string, ...args: string[]): string =>
  execFileSync("git", args, { cwd: repository, encoding: "utf8", maxBuffer: 1e8 });

/** Uses the newest commits that have a subject of three or more words and changed one to five existing source files. */
function loadQueries(repository: string): Query[] {
  const log = runGit(repository, "log", "--no-merges", "--no-renames", "--name-only", "--format=%x00%s", "-3000");
  const queries = log.split("\0").flatMap((commit) => {
    const [subject = "", ...changedPaths] = commit.trim().split(/\n+/);
    const text = subject.replace(/^\w+(\(.*?\))?!?: | \(#\d+\)$/g, "");
    const relevantPaths = changedPaths.filter((path) => SOURCE_PATH_PATTERN.test(path));
    const hasUsablePaths =
      relevantPaths.length > 0 &&
      relevantPaths.length <= 5 &&
      relevantPaths.every((path) => existsSync(join(repository, path)));
    return hasUsablePaths && text.split(" ").length >= 3 ? { text, relevantPaths } : [];
  });
  return queries.slice(0, MAX_QUERY_COUNT);
}

function rankWithRipgrep(repository: string, query: string): string[] {
  const wordCounts = new Map<string, number>();
  for (const word of new Set(query.toLowerCase().match(/[\p{L}\d_]+/gu))) {
    const { stdout } = spawnSync(rgPath, ["-liF", word, "."], { cwd: repository, encoding: "utf8", maxBuffer: 1e8 });
    for (const path of stdout.match(/(?<=^\.\/).+/gm) ?? []) wordCounts.set(path, (wordCounts.get(path) ?? 0) + 1);
  }
  return [...wordCounts]
    .sort(([pathA, countA], [pathB, countB]) => countB - countA || (pathA < pathB ? -1 : 1))
    .map(([path]) => path);
}

const computeRecallAt5 = (relevantPaths: string[], ranking: string[]): number =>
  ranking.slice(0, 5).filter((path) => relevantPaths.includes(path)).length / relevantPaths.length;

const computeReciprocalRank = (relevantPaths: string[], ranking: string[]): number =>
  1 / (ranking.findIndex((path) => relevantPaths.includes(path)) + 1 || Infinity);

/** Returns the mean recall at 5 and the mean reciprocal rank. */
function formatScores(queries: Query[], rankings: string[][]): string[] {
  return [computeRecallAt5, computeReciprocalRank].map((computeScore) => {
    const total = queries.reduce(
      (sum, query, index) => sum + computeScore(query.relevantPaths, rankings[index] ?? []),
      0,
    );
    return (total / queries.length).toFixed(3);
  });
}

/** Returns the median, 95th and 99.9th percentile durations of the last `count` calls of `toolName`. */
function formatToolDurations(events: ChatEvent[], toolName: string, count: number): string {
  const getTimestamps = (type: "tool.started" | "tool.finished"): number[] =>
    filterEvents(events, type)
      .filter(({ name }) => name === toolName)
      .slice(-count)
      .map((event) => event.at);
  const startTimes = getTimestamps("tool.started");
  const durations = getTimestamps("tool.finished").map((endTime, index) => endTime - (startTimes[index] ?? Number.NaN));
  return [0.5, 0.95, 0.999].map((fraction) => computePercentile(durations, fraction)).join(", ");
}

/** Runs one turn that reads files while the index is built, searches until it is complete, then runs `queries`. */
async function rankWithGlassbox(repository: string, queries: Query[]): Promise<SearchRun> {
  await using testEnv = await createTestEnv();
  const { model } = testEnv;
  if (options.model)
    testEnv.tempDir.writeFiles({
      "data/config.json": JSON.stringify({ embeddings: { directory: resolve(options.model) } }),
    });
  const mockSearch = (query: string): MockResponse => mockToolCall("search_code", { query });
  // Repeated reads would end the turn as a loop.
  const readPaths = new Set(queries.slice(0, MAX_READ_COUNT).map(({ relevantPaths }) => relevantPaths[0]));
  const reads = [...readPaths].map((path) => mockToolCall("read_file", { path }));
  model.enqueueResponses(mockCommand(NO_OP_SCRIPT), ...reads);

  const remainingQueries = [...queries];
  let probeCount = 0;
  let indexedAt: number | undefined;
  model.setDefaultResponse(() => {
    if (!indexedAt && (!probeCount || INCOMPLETE_INDEX_PATTERN.test(model.getToolResults().at(-1) ?? "")))
      return mockSearch(`probe ${probeCount++}`);
    indexedAt ??= Date.now();
    const query = remainingQueries.shift();
    return query ? mockSearch(query.text) : { text: "Done." };
  });

  const { events, code, stderr } = await testEnv.runTurn("Search.", "--workspace", repository, "--max-steps", "2000");
  if (code) throw new Error(`glassbox run exited with code ${code}:\n${stderr}`);
  const indexingSeconds = ((indexedAt ?? Number.NaN) - getEvent(events, "run.started").at) / 1000;
  return {
    rankings: filterEvents(events, "tool.finished")
      .filter(({ name }) => name === "search_code")
      .slice(-queries.length)
      .map(({ details }) => (details?.kind === "found" ? details.found.map(({ path }) => path) : [])),
    timingCells: [
      indexingSeconds.toFixed(1),
      formatToolDurations(events, "read_file", reads.length),
      formatToolDurations(events, "search_code", queries.length),
    ],
  };
}

console.log(
  "| Repository | Files | Queries | Recall at 5 | MRR | ripgrep's recall | ripgrep's MRR | Indexing (s) | Read while indexing (ms) | Query (ms) |",
);
console.log(`|---|${"---:|".repeat(9)}`);
for (const repository of repositories.map((path) => resolve(path))) {
  const queries = loadQueries(repository);
  const fileCount = runGit(repository, "ls-files", "-z").split("\0").length - 1;
  const originals = queries.filter(({ text }) => translations.has(text));
  const translated = originals.map((query) => ({ ...query, text: translations.get(query.text) ?? "" }));
  const allQueries = [...queries, ...translated];
  const { rankings, timingCells } = await rankWithGlassbox(repository, allQueries);
  const baselineRankings = queries.map(({ text }) => rankWithRipgrep(repository, text));
  const cells = [
    basename(repository),
    fileCount,
    queries.length,
    ...formatScores(queries, rankings),
    ...formatScores(queries, baselineRankings),
    ...timingCells,
  ];
  console.log(`| ${cells.join(" | ")} |`);
  for (const [label, pattern] of TRANSLATION_SUBSETS) {
    const indexes = translated.flatMap(({ text }, index) => (pattern.test(text) ? index : []));
    if (!indexes.length) continue;
    for (const [language, list] of Object.entries({ originals, translations: translated })) {
      const subset = indexes.map((index) => list[index] as Query);
      const scores = formatScores(
        subset,
        subset.map((query) => rankings[allQueries.indexOf(query)] ?? []),
      );
      console.log(`| ${language}, ${label} | | ${subset.length} | ${scores.join(" | ")} |`);
    }
  }
}

// Saves and installs the files of a fixture. Its paths are those of a test environment whose `tempDir` is `/`.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, globSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { REPOSITORY_ROOT, type TestEnv } from "../support/test-env.ts";

export const FIXTURES_DIRECTORY = `${REPOSITORY_ROOT}e2e/homes`;

/** Git cannot store a `.git` directory, an empty directory or a file's full mode. */
const ARCHIVE_NAME = "files.tar.gz";
const ARCHIVED_PATHS = ["project", "data/glassbox.db", "data/config.json", "data/checkpoints", "data/checkouts"];
/** Search indexes are rebuilt on demand, and overlayfs recreates its unreadable `work/work`. */
const EXCLUDED_PATTERNS = ["*.index.db*", "work/work", "*.sample"];
const DATABASE_PATTERNS = ["data/glassbox.db", "data/checkpoints/*.db", "data/checkouts/*/*.db"];
const MANIFEST_PATTERN = "data/checkouts/*/checkout.json";
const GIT_POINTER_PATTERNS = ["data/checkouts/*/files/project/.git", "project/.git/worktrees/*/gitdir"];

/** Removes `prefix` from every text value, and leaves the database as a single file. */
function removePathPrefix(databasePath: string, prefix: string): void {
  using database = new DatabaseSync(databasePath);
  const query = `select tables.name as tableName, columns.name as columnName
    from sqlite_schema as tables, pragma_table_info(tables.name) as columns where tables.type = 'table'`;
  for (const { tableName, columnName } of database.prepare(query).all())
    database
      .prepare(`update "${tableName}" set "${columnName}" = replace("${columnName}", ?1, '')
        where typeof("${columnName}") = 'text' and instr("${columnName}", ?1)`)
      .run(prefix);
  database.exec("pragma journal_mode = delete; vacuum");
}

/** Saves the home and the workspace of `testEnv` in `outputDirectory`. No server may be running on that home. */
export function saveFixtureFiles({ tempDir }: TestEnv, outputDirectory: string): void {
  const { root } = tempDir;
  for (const path of globSync(DATABASE_PATTERNS, { cwd: root, exclude: ["**/*.index.db"] }))
    removePathPrefix(tempDir.resolvePath(path), root);
  for (const entry of globSync([MANIFEST_PATTERN, ...GIT_POINTER_PATTERNS], { cwd: root, withFileTypes: true })) {
    const path = `${entry.parentPath}/${entry.name}`;
    if (entry.isFile()) writeFileSync(path, readFileSync(path, "utf8").replaceAll(root, ""));
  }
  const flags = ["--owner=0", "--group=0", "--numeric-owner", ...EXCLUDED_PATTERNS.map((glob) => `--exclude=${glob}`)];
  execFileSync("tar", ["-czf", `${outputDirectory}/${ARCHIVE_NAME}`, ...flags, ...ARCHIVED_PATHS], { cwd: root });
}

/** The fixture of 0.1.0 consists of plain directories. */
function copyFixtureDirectories(directory: string, { tempDir, workspace }: TestEnv): void {
  cpSync(`${directory}/home`, tempDir.resolvePath("data"), { recursive: true });
  cpSync(`${directory}/project`, workspace.root, { recursive: true });
  // The checkpoints recorded these modes, which git does not preserve.
  for (const name of readdirSync(workspace.root)) chmodSync(workspace.resolvePath(name), 0o644);
}

/** Installs the fixture of `version` as the home and the workspace of `testEnv`, and returns the home's path. */
export function installFixture(version: string, testEnv: TestEnv): string {
  const { root, resolvePath, readText, writeFiles } = testEnv.tempDir;
  const directory = `${FIXTURES_DIRECTORY}/${version}`;
  const archivePath = `${directory}/${ARCHIVE_NAME}`;
  if (existsSync(archivePath)) execFileSync("tar", ["-xzpf", archivePath], { cwd: root });
  else copyFixtureDirectories(directory, testEnv);
  // Only the workspace's path is set. Glassbox itself adapts the checkouts to their moved home.
  using database = new DatabaseSync(resolvePath("data/glassbox.db"));
  database.prepare("update workspaces set path = ? || path").run(root);
  // Usage is listed only for recent days.
  if (existsSync(archivePath)) database.exec("update usage set day = date('now', 'localtime')");
  for (const path of globSync(MANIFEST_PATTERN, { cwd: root }))
    writeFiles({ [path]: readText(path).replaceAll('"/project', `"${root}/project`) });
  return resolvePath("data");
}

// Installers record absolute paths: in an editable install, a script's shebang, a package manager's state or a link.
// Relocation points them at the checkout, so that it runs its own files and never the workspace's.
import { isUtf8 } from "node:buffer";
import {
  closeSync,
  fstatSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { mapToCopy } from "@glassbox/sandbox";
import { findPaths, isWithin, openNoFollow, tryOrDefault, withDirectoryHandles } from "@glassbox/system";

const MAX_FILE_BYTES = 2 ** 22;
/** Each pattern must end with a letter, which `listCandidates` tests first. */
const FILE_NAMES = [
  ...["*.pth", "*.egg-link", "*editable*.py", "direct_url.json", "pyvenv.cfg"],
  ...[".modules.yaml", ".pnpm-workspace-state*.json"],
];

/** A directory tree and its copy. */
export interface TreeMove {
  path: string;
  copyPath: string;
}

interface Relocation {
  move: TreeMove;
  /** Where the dependency directory was installed, inside `move.path`. */
  installPath: string;
  /** The directory to read. */
  input: string;
  /** Receives the entries that change. It may be `input`. */
  output: string;
  /** The result of `listCandidates` for `input`, if the caller has started it. */
  candidates?: Promise<string[]>;
}

function readTextFile(path: string): { text: string; mode: number } | undefined {
  using cleanup = new DisposableStack();
  const descriptor = cleanup.adopt(openNoFollow(path), closeSync);
  const stats = fstatSync(descriptor);
  const bytes = stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(descriptor) : undefined;
  return bytes && isUtf8(bytes) && !bytes.includes(0) ? { text: bytes.toString(), mode: stats.mode } : undefined;
}

/** A relative link that leaves the tree, as `npm link` makes, must still reach the same directory. */
function mapLinkTarget(move: TreeMove, linkPath: string, target: string): string {
  if (isAbsolute(target)) return mapToCopy(move, target);
  const absoluteTarget = resolve(dirname(linkPath), target);
  return isWithin(move.path, absoluteTarget) ? target : absoluteTarget;
}

/** Returns the paths of the regular files directly in `directory`; none if it is missing or a symbolic link. */
function listRegularFiles(directory: string): string[] {
  const entries = tryOrDefault(
    () => (lstatSync(directory).isDirectory() ? readdirSync(directory, { withFileTypes: true }) : []),
    [],
  );
  return entries.filter((entry) => entry.isFile()).map(({ name }) => join(directory, name));
}

const buildNameTest = (patterns: string[]): string[] => [
  "(",
  ...patterns.flatMap((pattern) => ["-o", "-name", pattern]).slice(1),
  ")",
];

/** A `find` test that applies to every directory, and to the files named in `fileNames`. */
export interface SampledTest {
  fileNames: string[];
  test: string[];
}

/** Lists the links in `directory`, the files that can contain a path, and what `sampledTest` matches. */
export async function listCandidates(directory: string, sampledTest?: SampledTest): Promise<string[]> {
  const { fileNames = [], test = ["-false"] } = sampledTest ?? {};
  const patterns = [...FILE_NAMES, ".bin"];
  // Each pattern adds about a quarter to the time of the traversal, so one on the last letter rejects most names first.
  const lastLetters = new Set([...patterns, ...fileNames].map((pattern) => pattern.at(-1)));
  const sampledFileTest = fileNames.length ? ["-o", ...buildNameTest(fileNames), ...test] : [];
  const expression = [
    ...["-type", "l", "-o", "-type", "d", ...test, "-o"],
    ...["-name", `*[${[...lastLetters].join("")}]`, "(", ...buildNameTest(patterns), ...sampledFileTest, ")"],
  ];
  // The patterns are ASCII, and matching them takes twice as long in a multibyte locale.
  const paths = await findPaths([directory, "(", ...expression, ")", "-print0"], { ...process.env, LC_ALL: "C" });
  const scriptDirectories = [join(directory, "bin"), ...paths.filter((path) => path.endsWith("/.bin"))];
  return [...new Set([...paths, ...scriptDirectories.flatMap(listRegularFiles)])];
}

export async function relocateDependencies({
  move,
  installPath,
  input,
  output,
  candidates,
}: Relocation): Promise<void> {
  // A match must be the whole path, and not the start of a sibling's or the end of another.
  const pathPattern = new RegExp(`(?<![\\w.-])${RegExp.escape(move.path)}(?![\\p{L}\\p{N}_.-])`, "gu");

  /** Returns the function that creates the new entry, or undefined if `name` needs no change. */
  function planEntry(name: string): ((path: string) => void) | undefined {
    const target = tryOrDefault(() => readlinkSync(join(input, name)));
    if (target !== undefined) {
      const newTarget = mapLinkTarget(move, join(installPath, name), target);
      return newTarget === target ? undefined : (path) => symlinkSync(newTarget, path);
    }
    const file = tryOrDefault(() => readTextFile(join(input, name)));
    const text = file?.text.replace(pathPattern, () => move.copyPath);
    if (!file || text === undefined || text === file.text) return undefined;
    return (path) => writeFileSync(path, text, { mode: file.mode, flag: "wx" });
  }

  for (const candidate of await (candidates ?? listCandidates(input))) {
    const name = relative(input, candidate);
    const createEntry = planEntry(name);
    if (!createEntry) continue;
    withDirectoryHandles((anchorPath) => {
      const path = anchorPath(join(output, name));
      rmSync(path, { force: true });
      createEntry(path);
    });
  }
}

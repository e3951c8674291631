// The commands that give a new pod the packages that its checkout had. None may write a lock file that the user did not ask for.
import type { PodInstall } from "../ecosystem.ts";

/** npx would run the project's own program of that name, with the `node-options` of its .npmrc. */
const COMMON_SETUP = String.raw`temp_directory=$(mktemp -d); temp_paths=("$temp_directory"); trap 'rm -rf "${"$"}{temp_paths[@]}"' EXIT
printf '#!/bin/sh\nexec "%s" --prefix "%s" "$@"\n' "$(command -v npx)" "$temp_directory" >"$temp_directory/npx"
chmod +x "$temp_directory/npx"
export PATH=$temp_directory:$PATH COREPACK_ENV_FILE=0`;

/**
 * A git dependency needs a build, and neither npm nor Yarn has a flag that omits one instead of failing. So they read the
 * project's manifests and package-lock.json without git dependencies, and cannot write the result back.
 */
const OMIT_GIT_SETUP = String.raw`cat >"$temp_directory/omit-git.cjs" <<'END'
const fs = require("fs");
const GIT_RANGE = /^(git(\+\w+)?:|git@|(github|gitlab|bitbucket|gist):|(https:\/\/github\.com\/)?\w[\w.-]*\/[\w.-]+(#|$)|https?:.*\.git(#|$))/;
const isProjectFile = (path, pattern) => pattern.test(path) && !/\/node_modules\//.test(path);
const omittedNames = new Set();
function omitGitDependencies(path, content) {
  if (!content || !isProjectFile(path, /\/(package|package-lock|npm-shrinkwrap)\.json$/)) return content;
  const isKept = ([name, range]) => !(GIT_RANGE.test(range) && omittedNames.add(name));
  const filterRanges = (key, value) =>
    /^(d|devD|optionalD)ependencies$/.test(key) ? Object.fromEntries(Object.entries(value).filter(isKept)) : value;
  try {
    const text = JSON.stringify(JSON.parse(content, filterRanges));
    return typeof content === "string" ? text : Buffer.from(text);
  } catch {
    return content;
  }
}
const { readFile, writeFile, promises: { readFile: readFileAsync } } = fs;
fs.promises.readFile = async (path, options) => omitGitDependencies(path, await readFileAsync(path, options));
fs.readFile = (path, ...args) =>
  readFile(path, ...args.slice(0, -1), (error, content) => args.at(-1)(error, omitGitDependencies(path, content)));
fs.writeFile = (path, ...args) =>
  isProjectFile(path, /\/(package\.json|yarn\.lock)$/) ? process.nextTick(args.at(-1), null) : writeFile(path, ...args);
process.on("exit", () => omittedNames.forEach((name) => console.error("Skipped " + name + ": it is a git dependency.")));
END
export NODE_OPTIONS="$NODE_OPTIONS --require $temp_directory/omit-git.cjs"`;

/** The keys of .yarnrc.yml that decide what is installed, and that load no code as `plugins` does. */
const YARN_SETTINGS =
  "nodeLinker|nm[A-Z][A-Za-z]*|npm[A-Z][A-Za-z]*|packageExtensions|catalogs?|compressionLevel|enableGlobalCache|supportedArchitectures|unsafeHttpWhitelist";

/** Whatever its flags, Yarn builds a git or `exec:` dependency, so it may start no process. It reads filtered copies of its settings. */
const YARN_SETUP = String.raw`${COMMON_SETUP}
${OMIT_GIT_SETUP}
echo 'if (/\/yarn[^/]*$/.test(process.argv[1])) require("child_process").ChildProcess.prototype.spawn = () => {
  throw new Error("A dependency needs a build, which this install does not run.");
};' >"$temp_directory/deny-processes.cjs"
export NODE_OPTIONS="$NODE_OPTIONS --require $temp_directory/deny-processes.cjs" YARN_IGNORE_PATH=1
export YARN_RC_FILENAME=.yarnrc.$(basename "$temp_directory").yml
copy_settings() {
  [ -f "$1/.yarnrc.yml" ] || return 0
  temp_paths+=("$1/$YARN_RC_FILENAME")
  tr '\r' '\n' <"$1/.yarnrc.yml" | awk '/^[^ #]/ { is_allowed = /^(${YARN_SETTINGS}):/ } is_allowed' >"$1/$YARN_RC_FILENAME"
}
copy_settings "$HOME"
directory=$PWD; while [ "$directory" != / ]; do copy_settings "$directory"; directory=$(dirname "$directory"); done`;

/** Without arguments, `npm rebuild` also runs the scripts of the project and of its links, which the install repeats. */
const NPM_REBUILD = String.raw`npm ls --all --parseable 2>/dev/null | while read -r path; do [[ $path != "$PWD" && ! -L $path ]] && printf '%s\0' "$path"; done | xargs -0r npm rebuild`;

export const NPM_INSTALL: PodInstall = {
  command: "npm install --no-save",
  scriptlessSetup: `${COMMON_SETUP}\n${OMIT_GIT_SETUP}`,
  // A git dependency that the setup has not omitted would be built by a nested install.
  scriptlessCommand: "npm install --no-save --ignore-scripts --allow-git=none",
  rebuildCommand: `${NPM_REBUILD}; npm install --no-save`,
};

export function buildPnpmInstall(hasLockFile: boolean): PodInstall {
  // pnpm 12 ignores `save-lockfile`, but `--frozen-lockfile` would fail for a lock file that is outdated or of an older format.
  const command = `pnpm install ${hasLockFile ? "--config.save-lockfile=false" : "--no-lockfile"}`;
  return {
    command,
    scriptlessSetup: COMMON_SETUP,
    scriptlessCommand: `${command} --ignore-scripts --ignore-pnpmfile`,
    // `pnpm rebuild` needs a lock file.
    rebuildCommand: `${hasLockFile ? "pnpm rebuild --recursive --pending" : "rm -rf node_modules/.pnpm* node_modules/.modules.yaml"}; ${command}`,
  };
}

export const CLASSIC_YARN_INSTALL: PodInstall = {
  command: "yarn install --pure-lockfile",
  scriptlessSetup: YARN_SETUP,
  scriptlessCommand: "yarn install --pure-lockfile --ignore-scripts",
};

/** Yarn 1 would hand over to the project's `yarnPath`, so `fallbackScript` replaces it. */
export const buildModernYarnInstall = (fallbackScript: string): PodInstall => ({
  scriptlessSetup: `${YARN_SETUP}\n[[ $(yarn --version 2>/dev/null) = [2-9].* ]] || yarn() (\n${fallbackScript}\n)`,
  scriptlessCommand: "yarn install --mode=skip-build",
});

export const BUN_INSTALL: PodInstall = {
  command: "bun install --no-save",
  // The project's .env could set GIT_SSH_COMMAND.
  scriptlessSetup: `${COMMON_SETUP} GIT_ALLOW_PROTOCOL=https`,
  // The project's bunfig.toml can name a security scanner, which is a script.
  scriptlessCommand: "bun install --no-save --ignore-scripts --config=/dev/null",
  rebuildCommand: "bun install --no-save --force",
};

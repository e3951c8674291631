// Copies a directory tree on the host, with reflinks where the file system has them. A command may be changing the
// source meanwhile, so each entry is opened through its parent's descriptor, and no symbolic link is followed.
import fs, { constants, type Dirent, type Stats } from "node:fs";
import { createTimeSlicer, getErrnoCode, HAS_PROC_FILESYSTEM, openNoFollow, tryOrDefault } from "@glassbox/system";

const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** Without COPYFILE_EXCL, Node truncates the new file, and ext4 then starts to write it to disk when it is closed. */
const COPY_FLAGS = constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL;
/** Smaller files are copied synchronously, which is several times faster than through the thread pool. */
const MAX_SYNC_BYTES = 1 << 20;
/** With `onCopied`, a file up to this size is copied through memory. */
const MAX_BUFFERED_BYTES = 256 * 1024;
const PERMISSION_BITS = 0o777;
const SPECIAL_MODE_BITS = 0o7000;
/** The entry has been removed or replaced, or the user cannot read it either. */
const SKIPPED_ERRNO = /^(ENOENT|ENOTDIR|ELOOP|EINVAL|ENXIO|EACCES|EPERM)$/;

/** `encodedPath` has one character for each byte. `stats` are the copy's, and `bytes` is a file's content. */
export type CopyListener = (encodedPath: string, stats: Stats, bytes?: Buffer) => void;

/** Paths are relative to the source. A name that is not UTF-8 is copied exactly, but reported with U+FFFD. */
export interface TreeCopyOptions {
  /** An `empty` directory is created without its entries. */
  selectAction?(path: string, entry: Dirent<Buffer>): "copy" | "skip" | "empty";
  /** Returns the target for the copy of a symbolic link, if it must differ. */
  mapLinkTarget?(target: string): string | undefined;
  /** Called once the directories, the links and the root's own files exist. The other files are copied afterwards. */
  onStructureCopied?(): void;
  /** Called for each finished directory, and for each small file that has no setuid, setgid or sticky bit. */
  onCopied?: CopyListener;
  signal?: AbortSignal;
}

/** A directory that has been created, and whose files are still to be copied. */
interface PendingDirectory {
  name: Buffer;
  fileNames: Buffer[];
  children: PendingDirectory[];
}

const joinBytes = (directory: Buffer, name: Buffer): Buffer => Buffer.concat([directory, Buffer.from("/"), name]);

/** Returns a path that refers to the open file `descriptor`, even if `path` has been replaced. */
const getAnchoredPath = (descriptor: number, path: Buffer): Buffer =>
  HAS_PROC_FILESYSTEM ? Buffer.from(`/proc/self/fd/${descriptor}`) : path;

function readSource<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (SKIPPED_ERRNO.test(getErrnoCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** Build tools compare modification times. So does a merge, for large files, after rounding them to milliseconds. */
const getTimes = ({ atimeMs, mtimeMs }: Stats): [number, Date] => [atimeMs / 1000, new Date(Math.round(mtimeMs))];

/**
 * A copy that root makes keeps the file's owner, and a sandbox cannot write another user's file. One that the sandbox
 * could not read in the source keeps its owner.
 */
const shouldTakeOwnership = ({ uid, mode }: Stats): boolean =>
  uid !== 0 && process.getuid?.() === 0 && Boolean(mode & constants.S_IROTH);

async function copyFile(from: Buffer, to: Buffer, stats: Stats): Promise<void> {
  if (stats.size <= MAX_SYNC_BYTES) fs.copyFileSync(from, to, COPY_FLAGS);
  else await fs.promises.copyFile(from, to, COPY_FLAGS);
  // This also clears the setuid bit.
  if (shouldTakeOwnership(stats)) fs.lchownSync(to, 0, -1);
  fs.utimesSync(to, ...getTimes(stats));
}

/** Creates the file `to` with the metadata that `copyFile` gives it, and returns its stats. */
function writeCopy(to: Buffer, bytes: Buffer, stats: Stats): Stats {
  const descriptor = fs.openSync(to, "wx", stats.mode);
  try {
    fs.writeFileSync(descriptor, bytes);
    fs.futimesSync(descriptor, ...getTimes(stats));
    const copyStats = fs.fstatSync(descriptor);
    const uid = shouldTakeOwnership(stats) ? 0 : stats.uid;
    if (copyStats.uid === uid && copyStats.gid === stats.gid && copyStats.mode === stats.mode) return copyStats;
    // Only root can give a file to another user.
    tryOrDefault(() => fs.fchownSync(descriptor, uid, stats.gid));
    fs.fchmodSync(descriptor, stats.mode & PERMISSION_BITS);
    return fs.fstatSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Returns undefined unless the file is small, has no special mode bit, and still has the size in `stats`. */
function readSmallFile(descriptor: number, { size, mode }: Stats): Buffer | undefined {
  if (size > MAX_BUFFERED_BYTES || mode & SPECIAL_MODE_BITS) return undefined;
  const buffer = Buffer.allocUnsafe(size + 1);
  return fs.readSync(descriptor, buffer, { position: 0 }) === size ? buffer.subarray(0, size) : undefined;
}

/** Copies the entries of the real path `source` into `target`, which is created. Sockets, FIFOs and devices are skipped. */
export async function copyTree(source: string, target: string, options: TreeCopyOptions = {}): Promise<void> {
  const { selectAction, mapLinkTarget, onStructureCopied, onCopied, signal } = options;
  const yieldIfDue = createTimeSlicer(signal);

  function copyLink(from: Buffer, to: Buffer): void {
    const linkTarget = readSource(() => fs.readlinkSync(from, "buffer"));
    if (linkTarget) fs.symlinkSync(mapLinkTarget?.(linkTarget.toString()) ?? linkTarget, to);
  }

  /** Calls `visit` with a path that stays the entry `name` of `parent`, unless that cannot be opened. */
  async function withEntry(
    parent: Buffer,
    name: Buffer,
    visit: (from: Buffer, stats: Stats, descriptor: number) => Promise<void>,
  ): Promise<void> {
    await yieldIfDue();
    const path = joinBytes(parent, name);
    const descriptor = readSource(() => fs.openSync(path, OPEN_FLAGS));
    if (descriptor === undefined) return;
    try {
      await visit(getAnchoredPath(descriptor, path), fs.fstatSync(descriptor), descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  async function copyStructure(from: Buffer, to: Buffer, prefix: string): Promise<Omit<PendingDirectory, "name">> {
    const [fileNames, children]: [Buffer[], PendingDirectory[]] = [[], []];
    for (const entry of fs.readdirSync(from, { withFileTypes: true, encoding: "buffer" })) {
      const { name } = entry;
      const path = prefix + name.toString();
      const action = selectAction?.(path, entry) ?? "copy";
      if (action === "skip") continue;
      if (action === "empty") fs.mkdirSync(joinBytes(to, name));
      else if (entry.isFile()) fileNames.push(name);
      else if (entry.isSymbolicLink()) copyLink(joinBytes(from, name), joinBytes(to, name));
      else if (entry.isDirectory())
        await withEntry(from, name, async (childFrom, stats) => {
          if (!stats.isDirectory()) return;
          fs.mkdirSync(joinBytes(to, name));
          children.push({ name, ...(await copyStructure(childFrom, joinBytes(to, name), `${path}/`)) });
        });
    }
    return { fileNames, children };
  }

  async function copyFiles(from: Buffer, to: Buffer, prefix: string, fileNames: Buffer[]): Promise<void> {
    for (const name of fileNames)
      await withEntry(from, name, async (fileFrom, stats, descriptor) => {
        if (!stats.isFile()) return;
        const fileTo = joinBytes(to, name);
        const bytes = onCopied && readSmallFile(descriptor, stats);
        if (bytes) onCopied(prefix + name.toString("latin1"), writeCopy(fileTo, bytes, stats), bytes);
        else await copyFile(fileFrom, fileTo, stats);
      });
  }

  async function fillDirectories(
    from: Buffer,
    to: Buffer,
    prefix: string,
    directories: PendingDirectory[],
  ): Promise<void> {
    for (const { name, fileNames, children } of directories)
      await withEntry(from, name, async (childFrom, stats) => {
        if (!stats.isDirectory()) return;
        const [childTo, path] = [joinBytes(to, name), prefix + name.toString("latin1")];
        await copyFiles(childFrom, childTo, `${path}/`, fileNames);
        await fillDirectories(childFrom, childTo, `${path}/`, children);
        fs.chmodSync(childTo, stats.mode);
        fs.utimesSync(childTo, ...getTimes(stats));
        onCopied?.(path, fs.lstatSync(childTo));
      });
  }

  using cleanup = new DisposableStack();
  const descriptor = cleanup.adopt(openNoFollow(source, constants.O_DIRECTORY), fs.closeSync);
  const [from, to] = [getAnchoredPath(descriptor, Buffer.from(source)), Buffer.from(target)];
  fs.mkdirSync(target, { recursive: true });
  const { fileNames, children } = await copyStructure(from, to, "");
  await copyFiles(from, to, "", fileNames);
  onStructureCopied?.();
  await fillDirectories(from, to, "", children);
}

// Packs the runner's programs for an image that may have no `tar`. An archive is compressed with Zstandard. It has one
// line of JSON with each file's name and size, and then their contents.
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { zstdCompress } from "node:zlib";

/**
 * The source of `node -e SCRIPT DIRECTORY BYTE_COUNT`, which extracts the archive on its stdin. It needs the count
 * because a cluster before 1.30 cannot end a process's input.
 */
export const EXTRACT_SCRIPT = `
const [directory, byteCount] = process.argv.slice(1);
const chunks = [];
let remaining = Number(byteCount);
process.stdin.on("data", (chunk) => {
  chunks.push(chunk);
  if ((remaining -= chunk.length) > 0) return;
  const archive = zlib.zstdDecompressSync(Buffer.concat(chunks));
  let offset = archive.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(archive.subarray(0, offset))) {
    const target = path.join(directory, name);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, archive.subarray(offset, (offset += size)), { mode: 0o755 });
  }
  process.exit();
});`;

/** `pathsByName` maps each name in the archive to the file's path on this machine. */
export async function createProgramArchive(pathsByName: Record<string, string>): Promise<Buffer> {
  const contents = await Promise.all(Object.values(pathsByName).map((path) => readFile(path)));
  const entries = Object.keys(pathsByName).map((name, index) => [name, contents[index]?.length]);
  return promisify(zstdCompress)(Buffer.concat([Buffer.from(`${JSON.stringify(entries)}\n`), ...contents]));
}

// Converts versions of working-tree files to the blobs that `git add` would store.
import { decodePath, type FileVersion } from "@glassbox/runner-protocol";
import { type GitEntry, hashBlob, type Repository, splitRecords } from "./repository.ts";

export const MODES = { file: "100644", executable: "100755", link: "120000" };

/** Attributes that can change any content. The others change only content that has a CRLF. */
const FILTER_ATTRIBUTES = ["filter", "ident", "working-tree-encoding"];

export interface BlobVersion {
  mode: string;
  /** Absent if the version's content is unknown. */
  oid?: string;
  /** Decoded as latin1. Absent if it is unknown or too large. */
  content?: string;
}

/** `committed` is the path's entry in HEAD. */
export type BlobConverter = (
  path: string,
  version: FileVersion,
  committed: GitEntry | undefined,
) => Promise<BlobVersion | null>;

export async function createBlobConverter(repository: Repository, paths: string[]): Promise<BlobConverter> {
  const input = paths.map((path) => `./${path}\0`).join("");
  const fields = splitRecords(await repository.run(["check-attr", "-z", "--stdin", ...FILTER_ATTRIBUTES], { input }));
  const filteredPaths = new Set<string>();
  for (let index = 0; index < fields.length; index += 3)
    if (!/^(unspecified|unset)$/.test(fields[index + 2] ?? "")) filteredPaths.add(fields[index]?.slice(2) ?? "");

  async function needsConversion(path: string, content: string, committed: GitEntry | undefined): Promise<boolean> {
    if (filteredPaths.has(path)) return true;
    // Git keeps the line endings of a file that was committed with CRLF.
    return content.includes("\r\n") && !(committed && (await repository.readBlob(committed.oid)).includes("\r\n"));
  }

  /** Returns the id of `committed` if checking it out gives the content whose SHA-1 blob id is `blobId`, else `blobId`. */
  async function resolveBlobId(path: string, blobId: string, committed: GitEntry | undefined): Promise<string> {
    if (!committed || committed.oid === blobId) return blobId;
    // A filter fails if it lacks its data, such as an LFS object. The contents then count as different.
    const content = await repository
      .run(["cat-file", "--filters", `--path=${decodePath(repository.prefix + path)}`, committed.oid])
      .catch(() => undefined);
    return content !== undefined && hashBlob("sha1", content) === blobId ? committed.oid : blobId;
  }

  return async (path, version, committed) => {
    if (!version) return null;
    const mode = MODES[version.kind];
    if (version.base64 === undefined)
      return { mode, oid: version.blobId && (await resolveBlobId(path, version.blobId, committed)) };
    const content = Buffer.from(version.base64, "base64").toString("latin1");
    if (version.kind === "link" || !(await needsConversion(path, content, committed)))
      return { mode, content, oid: repository.computeBlobId(content) };
    // The converted content can be read only from the object database.
    const output = await repository.run(["hash-object", "-w", "--stdin", `--path=${decodePath(path)}`], {
      input: content,
    });
    const oid = output.trim();
    return { mode, oid, content: oid === repository.computeBlobId(content) ? content : await repository.readBlob(oid) };
  };
}

// Maps a source location that a previewed page reports to the files of its checkout. The page's path is absolute, or
// relative to a development server's root, which may be any directory of the checkout.
import type { ResolvedSource, SourceLocation } from "@glassbox/protocol";
import type { FileOperations } from "@glassbox/runner-protocol";

const MAX_LISTED_FILES = 2000;
const MAX_CANDIDATES = 5;

type SourceFiles = Pick<FileOperations, "listFiles" | "readFile">;

function countCommonTrailingSegments(a: string, b: string): number {
  const otherSegments = b.split("/").reverse();
  const segments = a.split("/").reverse();
  const index = segments.findIndex((segment, segmentIndex) => segment !== otherSegments[segmentIndex]);
  return index < 0 ? segments.length : index;
}

async function findClosestPaths(files: SourceFiles, path: string): Promise<string[]> {
  const glob = `**/${path.replace(/^.*\//s, "").replace(/[^\w.-]+/g, "*")}`;
  const { paths } = await files.listFiles({ glob, limit: MAX_LISTED_FILES });
  const bestCount = Math.max(1, ...paths.map((candidate) => countCommonTrailingSegments(candidate, path)));
  return paths
    .filter((candidate) => countCommonTrailingSegments(candidate, path) === bestCount)
    .slice(0, MAX_CANDIDATES);
}

export async function resolveSource(files: SourceFiles, location: SourceLocation): Promise<ResolvedSource> {
  const { path, line, lineText, component } = location;
  const paths = path ? await findClosestPaths(files, path) : [];
  if (paths.length < 2 || !lineText) return { paths, line, component };
  const pages = await Promise.allSettled(
    paths.map((candidate) => files.readFile({ path: candidate, offset: line, limit: 1 })),
  );
  const matches = paths.filter((_, index) => {
    const page = pages[index];
    return (
      page?.status === "fulfilled" && page.value.kind === "page" && page.value.lines[0]?.trim() === lineText.trim()
    );
  });
  return { paths: matches.length ? matches : paths, line, component };
}

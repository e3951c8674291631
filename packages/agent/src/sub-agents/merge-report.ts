import { MERGE_CONFLICT_DESCRIPTIONS, type MergeReport } from "@glassbox/protocol";
import { CONFLICT_MARKERS } from "@glassbox/runner-protocol";

const MAX_LISTED_PATHS = 50;

function formatPaths(items: { path: string }[], count: number): string {
  const paths = items.slice(0, MAX_LISTED_PATHS).map(({ path }) => path);
  return paths.join(", ") + (count > paths.length ? ` and ${count - paths.length} more` : "");
}

/** Tells the parent agent what the merge of a sub-agent's checkout did to its files. */
export function formatMergeReport(report: MergeReport): string {
  const { files, fileCount, conflicts, conflictCount, skipped, skippedCount, manifests } = report;
  const lines = [
    fileCount ? `Its changes are now in your files: ${formatPaths(files, fileCount)}` : "It changed no file.",
  ];
  if (conflictCount)
    lines.push(
      "Resolve these conflicts now:",
      ...conflicts.map(({ path, kind }) => `- ${path}: ${MERGE_CONFLICT_DESCRIPTIONS[kind]}`),
      `In a text file, your lines follow "${CONFLICT_MARKERS.start}", and the sub-agent's precede "${CONFLICT_MARKERS.subAgentEnd}". Any other path has the sub-agent's version, and a displaced file is beside it with a ~ suffix.`,
    );
  if (skippedCount) lines.push(`Not merged: ${formatPaths(skipped, skippedCount)}`);
  if (manifests.length) lines.push(`Install the dependencies again, because it changed ${manifests.join(", ")}`);
  return `[${lines.join("\n")}]`;
}

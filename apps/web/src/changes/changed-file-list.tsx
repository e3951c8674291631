import { type ChangedFile, type FileCommitStatus, isCommitted } from "@glassbox/protocol";
import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { TruncatedPath } from "../ui/path.tsx";
import { ChangedFileRow } from "./changed-file-row.tsx";
import type { ChangesScope } from "./scope.ts";

/** With more changed files than this, every diff starts collapsed. */
const MAX_AUTO_EXPANDED_FILES = 5;
/** If the diffs have more lines than this in total, each that exceeds its share starts collapsed. */
const MAX_AUTO_EXPANDED_LINES = 2000;
const MAX_LISTED_INDEX_CHANGES = 300;

interface ChangedFileListProps {
  files: ChangedFile[];
  total: number;
  scope: ChangesScope;
  statuses: Map<string, FileCommitStatus> | undefined;
}

const countDiffLines = (files: ChangedFile[]): number =>
  files.flatMap(({ hunks }) => hunks).reduce((sum, { lines }) => sum + lines.length, 0);

export function ChangedFileList({ files, total, scope, statuses }: ChangedFileListProps): ReactNode {
  const { t } = useTranslation();
  const [showsCommitted, setShowsCommitted] = useState(false);
  const indexChanges = [...(statuses?.values() ?? [])].filter(
    (status) => status.isIndexRemoval || status.isIndexModeChange,
  );
  const { uncommitted = [], committed = [] } = Object.groupBy(files, ({ path }) =>
    isCommitted(statuses?.get(path)?.status) ? "committed" : "uncommitted",
  );
  const unlistedCount = total - files.length + Math.max(0, indexChanges.length - MAX_LISTED_INDEX_CHANGES);
  const maxLineCount = countDiffLines(files) > MAX_AUTO_EXPANDED_LINES ? MAX_AUTO_EXPANDED_LINES / total : Infinity;
  const renderRow = (file: ChangedFile): ReactNode => (
    <ChangedFileRow
      key={file.path}
      file={file}
      scope={scope}
      status={statuses?.get(file.path)?.status}
      defaultOpen={total <= MAX_AUTO_EXPANDED_FILES && countDiffLines([file]) <= maxLineCount}
    />
  );
  return (
    <ul className="min-h-0 flex-1 overflow-y-auto">
      {uncommitted.map(renderRow)}
      {indexChanges.slice(0, MAX_LISTED_INDEX_CHANGES).map(({ path, isIndexRemoval }) => (
        <li key={`index/${path}`} className="space-y-1 border-b py-2 pr-3 pl-8.5">
          <p className="flex">
            <TruncatedPath>{path}</TruncatedPath>
          </p>
          <p className="text-xs text-tertiary">
            {t(isIndexRemoval ? "git.removedFromIndex" : "git.modeChangedInIndex")}
          </p>
        </li>
      ))}
      {committed.length > 0 && (
        <li className="border-b">
          <button
            type="button"
            aria-expanded={showsCommitted}
            onClick={() => setShowsCommitted(!showsCommitted)}
            className="flex h-9 w-full items-center gap-2 px-3 text-tertiary hover:bg-muted"
          >
            <ChevronRight className={clsx("size-3.5", showsCommitted && "rotate-90")} />
            {t("changes.committed", { number: committed.length })}
          </button>
        </li>
      )}
      {showsCommitted && committed.map(renderRow)}
      {unlistedCount > 0 && (
        <li className="p-3 text-xs text-tertiary">{t("changes.moreFiles", { count: unlistedCount })}</li>
      )}
    </ul>
  );
}

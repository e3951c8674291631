import { countMatches, type FileMatches } from "@glassbox/protocol";
import { File } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { FileLink } from "../files/file-link.tsx";
import { TruncatedPath } from "../ui/path.tsx";

function FileMatchList({ file }: { file: FileMatches }): ReactNode {
  const { path, hits: matches, more: isTruncated } = file;
  // Indentation is meaningful among adjacent lines.
  const hasContext = matches.some(({ isContext }) => isContext);
  return (
    <li className="py-1">
      <p className="flex h-6 items-center gap-1.5 px-3">
        <File className="size-3.5 text-tertiary" />
        <FileLink path={path} line={matches.find(({ isContext }) => !isContext)?.line} className="flex min-w-0 flex-1">
          <TruncatedPath>{path}</TruncatedPath>
        </FileLink>
        <span className="text-xs text-tertiary tabular-nums">{`${countMatches([file])}${isTruncated ? "+" : ""}`}</span>
      </p>
      {matches.map(({ line, text, start, end, isContext }) => (
        <p key={line} className="flex gap-3 px-3 font-mono text-xs/5 text-secondary">
          <span className="min-w-[4ch] shrink-0 text-right text-tertiary select-none">{line}</span>
          <FileLink path={path} line={line} className="min-w-0 whitespace-pre-wrap wrap-anywhere">
            {hasContext ? text.slice(0, start) : text.slice(0, start).trimStart()}
            {!isContext && <mark className="rounded-xs bg-accent/18 text-foreground">{text.slice(start, end)}</mark>}
            {text.slice(end)}
          </FileLink>
        </p>
      ))}
    </li>
  );
}

export function TextSearchResults({ files, isTruncated }: { files: FileMatches[]; isTruncated: boolean }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <ul className="divide-y">
        {files.map((file) => (
          <FileMatchList key={file.path} file={file} />
        ))}
      </ul>
      {(isTruncated || !files.length) && (
        <p className="px-3 py-2 text-xs text-tertiary">{t(isTruncated ? "step.moreMatches" : "step.noMatches")}</p>
      )}
    </>
  );
}

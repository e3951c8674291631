import type { StepResult } from "@glassbox/protocol";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { CheckResults } from "../checks/results.tsx";
import { Code, getFileExtension, toNumberedRows } from "../code/code.tsx";
import { Terminal } from "../code/terminal.tsx";
import { ChangeList } from "../diff/diff.tsx";
import { FileTree } from "../files/file-tree.tsx";
import { translateNotices, translateStepText } from "../locales/translate-error.ts";
import { MarkdownText } from "../markdown/markdown-text.tsx";
import { BrowseResultView } from "./browse-result.tsx";
import { CodeSearchResults } from "./code-search-results.tsx";
import { StoredImage } from "./stored-image.tsx";
import { TextSearchResults } from "./text-search-results.tsx";
import { getCommandText, type ToolInput } from "./tool-input.ts";
import { isBuiltInTool } from "./tool-views.tsx";

/** Renders a result with the view for `details.kind`, or as plain text. */
export function ResultView({
  result: { outcome, text: modelText, details, error },
  tool,
  input,
}: {
  result: StepResult;
  tool: string;
  input: ToolInput;
}): ReactNode {
  const { t } = useTranslation();
  const text = translateStepText(error, modelText);
  const [heading, ...lines] = text.split("\n");
  switch (details?.kind) {
    case "page":
      if (!details.lineCount) return <p className="px-3 py-2 text-xs text-tertiary">{t("step.emptyFile")}</p>;
      return (
        <Code
          rows={toNumberedRows(lines.slice(0, details.lineCount), details.firstLine)}
          language={getFileExtension(details.path)}
        />
      );
    case "listing":
      return (
        <>
          <FileTree paths={details.paths} />
          {details.total > details.paths.length && (
            <p className="px-3 pb-2 text-xs text-tertiary">
              {t("files.moreFiles", { count: details.total - details.paths.length })}
            </p>
          )}
        </>
      );
    case "found":
      return <CodeSearchResults matches={details.found} />;
    case "outside":
      return (
        <>
          {isBuiltInTool(tool) ? (
            <MarkdownText text={text} className="px-3 py-2 text-sm/relaxed" />
          ) : (
            <Terminal output={text} />
          )}
          {[...new Set([details.imageId, ...(details.extraImageIds ?? [])])].map(
            (id) => id && <StoredImage key={id} imageId={id} name={tool} />,
          )}
        </>
      );
    case "hits":
      return <TextSearchResults files={details.files} isTruncated={details.more} />;
    case "image":
      return <StoredImage imageId={details.id} name={details.path} />;
    case "visit":
      return <BrowseResultView details={details} errorMessage={outcome === "done" ? undefined : heading} />;
    case "checks":
      if (!details.checks.length) return <p className="px-3 py-2 text-xs text-tertiary">{t("checks.noneFoundHint")}</p>;
      return <CheckResults checks={details.checks} />;
    case "scaffold":
      return outcome === "done" ? (
        <FileTree paths={details.files.map(({ path }) => path)} />
      ) : (
        <Terminal output={text} />
      );
    case "changes":
      return details.files.length ? <ChangeList files={details.files} /> : <Terminal output={text} />;
    case "command": {
      const output = [details.output ?? lines.join("\n"), outcome !== "done" && `\x1b[0m${heading}`]
        .filter(Boolean)
        .join("\n");
      return <Terminal command={getCommandText(tool, input)} output={translateNotices(output, details.notices)} />;
    }
    default:
      return <p className="px-3 py-2 font-mono text-xs/5 whitespace-pre-wrap text-secondary wrap-anywhere">{text}</p>;
  }
}

// Builds the messages that give the agent what a previewed page reported.
import { formatCodeBlock, type ResolvedSource } from "@glassbox/protocol";
import { t } from "i18next";
import type { PageProblem, PickedElement } from "./frame-messages.ts";

const quotePageText = (lines: string[]): string =>
  `${t("preview.untrustedNote")}\n${formatCodeBlock(lines.join("\n"))}`;

export const formatSourcePaths = ({ paths, line }: ResolvedSource): string =>
  paths.map((path) => (line ? `${path}:${line}` : path)).join(" or ");

function formatSource(source: ResolvedSource, index: number): string {
  const parts = [formatSourcePaths(source), source.component && `component ${source.component}`];
  return `${index ? "Used in" : "Source"}: ${parts.filter(Boolean).join(", ")}`;
}

export function formatElementMessage(
  comment: string,
  url: string,
  { html, viewportWidth }: PickedElement,
  sources: ResolvedSource[],
): string {
  const lines = [...sources.map(formatSource), `Page: ${url}, ${viewportWidth} px wide`, html];
  return `${comment}\n\n${t("preview.elementNote")} ${quotePageText(lines)}`;
}

export function formatProblemsMessage(url: string, problems: PageProblem[]): string {
  const lines = problems.map(({ kind, text }) => `${kind === "request" ? "Failed request" : "Console error"}: ${text}`);
  return `${t("preview.fixRequest")}\n\n${quotePageText([`Page: ${url}`, ...lines])}`;
}

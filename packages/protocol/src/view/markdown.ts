import type { Image } from "../events/steps.ts";
import type { Actor } from "../users.ts";
import type { TimelineItem } from "./chat-view.ts";
import { formatGitActivity } from "./git-activity.ts";
import { formatTurnReport, hasReportContent } from "./turn-report.ts";

const AGENT_NAME = "Glassbox";

/** Uses a fence that is longer than any run of backticks in `text`. */
export function formatCodeBlock(text: string): string {
  const fenceLength = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), 3);
  const fence = "`".repeat(fenceLength);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

const formatActor = (actor: Actor): string => (actor.kind === "person" ? actor.name : "User");

/** Returns the name of the section that `item` belongs in, or undefined if it continues the current section. */
function getAuthor(item: TimelineItem): string | undefined {
  switch (item.kind) {
    case "message":
    case "plan":
      return formatActor(item.actor);
    case "userFiles":
    case "restore":
      return formatActor(item.event.actor);
    case "git":
      return item.event.actor.kind === "person" ? item.event.actor.name : undefined;
    case "step":
      return item.userName ?? AGENT_NAME;
    case "text":
      return AGENT_NAME;
    default:
      return undefined;
  }
}

/** Returns the Markdown blocks of `item`. */
function formatItem(item: TimelineItem): string[] {
  switch (item.kind) {
    case "message":
      return [
        item.text.replace(/^/gm, "> "),
        ...(item.imageIds ?? []).map((imageId) => `![Attached image][${imageId}]`),
      ];
    case "userFiles":
      return [
        `**${item.event.how.replace(/^./, (letter) => letter.toUpperCase())}**`,
        formatCodeBlock(item.event.paths.join("\n")),
      ];
    case "text":
      return [item.text];
    case "step":
      return ["**Step**", formatCodeBlock(`${item.name} ${item.arguments}`), formatCodeBlock(item.result?.text ?? "")];
    case "restore": {
      const { target, restored, left: skippedFiles } = item.event;
      const lines = [...restored.paths, ...skippedFiles.map(({ path }) => `${path} (skipped)`)];
      return [
        target.kind === "redo" ? "**Redone**" : "**Undone**",
        ...(lines.length ? [formatCodeBlock(lines.join("\n"))] : []),
      ];
    }
    case "git":
      return ["**Git**", formatCodeBlock(formatGitActivity(item.event).join("\n"))];
    case "plan":
      return item.tasks.length
        ? ["**Plan approved**", formatCodeBlock(item.tasks.map(({ title }) => title).join("\n"))]
        : ["**Plan discarded**"];
    case "reminder":
      return ["**Reminder to the model**", formatCodeBlock(item.text)];
    case "turnEnd": {
      const { report, durationMs, outcome, reason = "" } = item;
      return [
        ...(report && hasReportContent(report)
          ? [formatCodeBlock(formatTurnReport(report, durationMs).join("\n"))]
          : []),
        ...(outcome === "done" ? [] : [`*The turn ended: ${outcome}.* ${reason}`]),
      ];
    }
    default:
      return [];
  }
}

/** Formats a chat's timeline as a Markdown document. Attached images are embedded at its end. */
export async function formatChatMarkdown(
  title: string,
  items: TimelineItem[],
  loadImage: (imageId: string) => Promise<Image>,
): Promise<string> {
  const blocks = [`# ${title}`];
  let currentAuthor: string | undefined;
  for (const item of items) {
    const author = getAuthor(item) ?? currentAuthor;
    if (author !== currentAuthor) blocks.push(`## ${author}`);
    currentAuthor = author;
    blocks.push(...formatItem(item));
  }
  for (const imageId of new Set(items.flatMap((item) => (item.kind === "message" && item.imageIds) || []))) {
    const { mediaType, base64 } = await loadImage(imageId);
    blocks.push(`[${imageId}]: data:${mediaType};base64,${base64}`);
  }
  return `${blocks.join("\n\n")}\n`;
}

// Formats an element as abbreviated HTML. Nothing is escaped, because an escaped secret would not be masked.
import { truncateText } from "./truncate-text.ts";

const MAX_HTML_LENGTH = 3000;
const MAX_VALUE_LENGTH = 300;
const MAX_CHILD_COUNT = 12;
const MAX_DEPTH = 4;

function formatNode(node: Node, depth: number): string {
  if (node instanceof Text) return truncateText(node.data, MAX_VALUE_LENGTH);
  if (!(node instanceof Element)) return "";
  const isPassword = node.matches("input[type=password]");
  const attributes = [...node.attributes]
    .filter(({ name }) => !(isPassword && name === "value"))
    .map(({ name, value }) => ` ${name}="${truncateText(value, MAX_VALUE_LENGTH)}"`);
  const startTag = `<${node.localName}${attributes.join("")}>`;
  if (node.matches("area, br, col, embed, hr, img, input, link, meta, source, track, wbr")) return startTag;
  const children = [...node.childNodes].filter((child) => !(child instanceof Comment));
  const childCount = depth >= MAX_DEPTH || node.matches("svg, script, style") ? 0 : MAX_CHILD_COUNT;
  const content = children.slice(0, childCount).map((child) => formatNode(child, depth + 1));
  return `${startTag}${content.join("")}${children.length > childCount ? "…" : ""}</${node.localName}>`;
}

export const formatElementHtml = (element: Element): string => truncateText(formatNode(element, 0), MAX_HTML_LENGTH);

// Renders Marked's tokens as React elements, so model output is never interpreted as HTML.

import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import cjkFriendly from "marked-cjk-friendly";
import { createElement, Fragment, memo, type ReactNode, useDeferredValue, useMemo } from "react";
import { Code } from "../code/code.tsx";
import { AutoFileLink } from "../files/file-link.tsx";
import { PreviewLink } from "../preview/preview-link.tsx";
import { parsePreviewAddress } from "../preview/preview-requests.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { type MarkupCloser, useMarkupCloser } from "./use-markup-closer.ts";

const Diagram = createLazyComponent(() => import("../diagrams/diagram.tsx"));

const marked = new Marked(cjkFriendly());

/** Decodes HTML entities. Only the matched entity reaches `DOMParser`, never the surrounding text. */
const decodeEntities = (text: string): string =>
  text.replace(
    /&#?\w{1,32};/g,
    (entity) => new DOMParser().parseFromString(`<p>${entity}`, "text/html").body.textContent,
  );

const decodePercentEscapes = (escapes: string): string => new URLSearchParams(`text=${escapes}`).get("text") ?? "";

function Link({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const address = parsePreviewAddress(decodeEntities(href));
  if (address) return <PreviewLink address={address}>{children}</PreviewLink>;
  return /^(https?|mailto):/i.test(href) ? (
    <a href={decodeEntities(href)} target="_blank" rel="noreferrer">
      {children}
    </a>
  ) : (
    <AutoFileLink text={href.replace(/(%[\da-f]{2})+/gi, decodePercentEscapes)}>{children}</AutoFileLink>
  );
}

function CodeSpan({ text }: { text: string }): ReactNode {
  const address = parsePreviewAddress(text);
  const code = <code>{text}</code>;
  return address ? (
    <PreviewLink address={address}>{code}</PreviewLink>
  ) : (
    <AutoFileLink text={text}>{code}</AutoFileLink>
  );
}

const CodeBlock = ({ text, lang }: Tokens.Code): ReactNode => (
  <div className="group relative rounded-lg border bg-surface">
    <ScrollArea className="overflow-x-auto">
      <Code rows={text.split("\n").map((line) => ({ text: line }))} language={lang?.split(" ")[0]} />
    </ScrollArea>
    <CopyButton
      text={text}
      className="absolute top-0.5 right-0.5 bg-surface pointer-fine:opacity-0 pointer-fine:group-hover:opacity-100 pointer-fine:focus:opacity-100"
    />
  </div>
);

const CLOSING_FENCE_PATTERN = /\n\s*(```|~~~)[`~]*\s*$/;

/** A Mermaid block stays code until its closing fence has arrived. */
function renderCode(token: Tokens.Code): ReactNode {
  const code = <CodeBlock {...token} />;
  if (!/^mermaid\b/i.test(token.lang ?? "") || !CLOSING_FENCE_PATTERN.test(token.raw)) return code;
  return (
    <Diagram fallback={code} source={token.text}>
      {code}
    </Diagram>
  );
}

const renderTokens = (tokens: Token[]): ReactNode[] => (tokens as MarkedToken[]).map(renderToken);

const renderTableRow = (cells: Tokens.TableCell[]): ReactNode =>
  createElement(
    "tr",
    null,
    ...cells.map(({ header, align, tokens }) =>
      createElement(
        header && tokens.length ? "th" : "td",
        { style: { textAlign: align ?? undefined } },
        ...renderTokens(tokens),
      ),
    ),
  );

const TAGS = { paragraph: "p", blockquote: "blockquote", strong: "strong", em: "em", del: "del", list_item: "li" };

function renderToken(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "text":
      return token.tokens ? createElement(Fragment, null, ...renderTokens(token.tokens)) : decodeEntities(token.text);
    case "escape":
      return token.text;
    case "html":
      if (/^<br *\/?>$/i.test(token.text)) return <br />;
      return token.block ? <p className="whitespace-pre-wrap">{token.text.trim()}</p> : token.text;
    case "heading":
      // Always `h2`: the page owns `h1`, and a response may use heading levels in any order.
      return createElement("h2", { className: `h${token.depth}` }, ...renderTokens(token.tokens));
    case "list":
      return createElement(
        token.ordered ? "ol" : "ul",
        { start: token.ordered ? token.start : undefined },
        ...renderTokens(token.items),
      );
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "link":
      return <Link href={token.href}>{createElement(Fragment, null, ...renderTokens(token.tokens))}</Link>;
    case "image":
      // Rendered as a link: loading the image would send its model-controlled URL to another server.
      return <Link href={token.href}>{token.text || token.href}</Link>;
    case "codespan":
      return <CodeSpan text={token.text} />;
    case "code":
      return renderCode(token);
    case "table":
      return (
        <ScrollArea className="overflow-x-auto">
          <table>
            <thead>{renderTableRow(token.header)}</thead>
            {createElement("tbody", null, ...token.rows.map(renderTableRow))}
          </table>
        </ScrollArea>
      );
    case "br":
    case "hr":
      return createElement(token.type);
    case "space":
    case "def":
      return null;
    default:
      return createElement(
        TAGS[token.type],
        { className: "task" in token && token.task ? "task" : undefined },
        ...renderTokens(token.tokens),
      );
  }
}

/** Memoized by source text, so only the growing block re-renders during streaming. */
const MarkdownBlock = memo(
  ({ token }: { token: Token; streaming: boolean }): ReactNode => renderToken(token as MarkedToken),
  (previous, next) => previous.token.raw === next.token.raw && previous.streaming === next.streaming,
);

function parseBlocks(text: string, closeMarkup?: MarkupCloser): Token[] {
  const blocks = marked.lexer(text);
  if (!closeMarkup) return blocks;
  // Close unterminated markup in the block that is still streaming.
  return [...blocks.slice(0, -1), ...marked.lexer(closeMarkup(blocks.at(-1)?.raw ?? ""))];
}

export default function MarkdownRenderer({ text, streaming }: { text: string; streaming: boolean }): ReactNode {
  const deferredText = useDeferredValue(text);
  const closeMarkup = useMarkupCloser(streaming);
  const blocks = useMemo(() => parseBlocks(deferredText, closeMarkup), [deferredText, closeMarkup]);
  // biome-ignore lint/suspicious/noArrayIndexKey: blocks are only appended
  return blocks.map((token, index) => <MarkdownBlock key={index} token={token} streaming={streaming} />);
}

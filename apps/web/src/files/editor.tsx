import { indentWithTab, isolateHistory } from "@codemirror/commands";
import { HighlightStyle, indentUnit, LanguageDescription, syntaxHighlighting } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { Compartment, EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { TextPosition } from "@glassbox/protocol";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import type { ReactNode, Ref } from "react";
import { useEffect, useEffectEvent, useImperativeHandle, useRef } from "react";
import { useTranslation } from "react-i18next";
import { bindDefinitionRequests, getTextPosition, showDiagnostics } from "../language-servers/editor-extension.ts";
import type { DocumentDiagnostics } from "../language-servers/use-diagnostics.ts";
import { hasFinePointer } from "../ui/keyboard.ts";

const getTokenColor = (name: string): string => `var(--shiki-token-${name})`;
const getTranslucentColor = (color: string, percent: number): string =>
  `color-mix(in srgb, var(--color-${color}) ${percent}%, transparent)`;

const HIGHLIGHT_STYLE = HighlightStyle.define([
  { tag: [tags.keyword, tags.operator], color: getTokenColor("keyword") },
  { tag: [tags.string, tags.regexp, tags.tagName], color: getTokenColor("string") },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.attributeName], color: getTokenColor("constant") },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.typeName, tags.className],
    color: getTokenColor("function"),
  },
  { tag: [tags.comment, tags.meta], color: getTokenColor("comment") },
  { tag: [tags.heading, tags.strong], fontWeight: "600" },
  { tag: tags.link, color: getTokenColor("link") },
]);

const CONTROL_STYLE = {
  background: "var(--color-raised)",
  color: "inherit",
  border: "1px solid var(--color-border)",
  borderRadius: "6px",
};

const EDITOR_THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "12px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px" },
  ".cm-gutters": { background: "var(--color-canvas)", color: "var(--color-tertiary)", border: "none" },
  ".cm-activeLine, .cm-activeLineGutter": { background: getTranslucentColor("tertiary", 8) },
  ".cm-cursor": { borderColor: "var(--color-foreground)" },
  ".cm-selectionBackground, .cm-selectionMatch": { background: `${getTranslucentColor("accent", 22)} !important` },
  ".cm-panels": { background: "var(--color-surface)", color: "inherit", borderColor: "var(--color-border)" },
  ".cm-textfield, .cm-button, .cm-search label": { fontSize: "12px !important" },
  ".cm-tooltip, .cm-textfield, .cm-button, .cm-foldPlaceholder": CONTROL_STYLE,
});

export interface EditorHandle {
  getCursorPosition(): TextPosition | undefined;
}

export interface EditorProps {
  path: string;
  text: string;
  /** Passing a new object scrolls to `line` again, even if the number is unchanged. */
  position: { line?: number };
  diagnostics: DocumentDiagnostics | undefined;
  ref: Ref<EditorHandle>;
  onChange(text: string): void;
  /** Returns false if the file has no language server. */
  onDefinitionRequest(position: TextPosition): boolean;
}

export function Editor({
  path,
  text,
  position,
  diagnostics,
  ref,
  onChange,
  onDefinitionRequest,
}: EditorProps): ReactNode {
  const { t } = useTranslation();
  const containerRef = useRef<HTMLDivElement>(null);
  const viewRef = useRef<EditorView>(null);
  const notifyChange = useEffectEvent(onChange);
  const requestDefinition = useEffectEvent(onDefinitionRequest);
  useImperativeHandle(ref, () => ({
    getCursorPosition: () => (viewRef.current ? getTextPosition(viewRef.current) : undefined),
  }));

  // biome-ignore lint/correctness/useExhaustiveDependencies: the next effect applies changes to `text`
  useEffect(() => {
    // In a shadow root CodeMirror uses constructed stylesheets. The page's CSP forbids the `<style>` element that it
    // would otherwise add.
    const root = containerRef.current?.shadowRoot ?? containerRef.current?.attachShadow({ mode: "open" });
    const language = new Compartment();
    const extensions = [
      // Treat a lone CR as line content; otherwise saving would convert it to a line break.
      EditorState.lineSeparator.of("\n"),
      EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll("\r\n", "\n")),
      EditorState.phrases.of(t("files.editorPhrases", { returnObjects: true })),
      EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((transaction) => transaction.docChanged && !transaction.annotation(Transaction.remote)))
          notifyChange(state.doc.toString());
      }),
      // Escape followed by Tab moves focus out of the editor.
      keymap.of([indentWithTab]),
      bindDefinitionRequests(requestDefinition),
      indentUnit.of(text.match(/^(\t| {4}| {2})\S/m)?.[1] ?? "  "),
      EditorView.lineWrapping,
      syntaxHighlighting(HIGHLIGHT_STYLE),
      basicSetup,
      EDITOR_THEME,
      language.of([]),
    ];
    const editorView = new EditorView({ doc: text, extensions, parent: root, root });
    viewRef.current = editorView;
    LanguageDescription.matchFilename(languages, path.split("/").at(-1) ?? "")
      ?.load()
      .then(
        (support) => editorView.dispatch({ effects: language.reconfigure(support) }),
        (error: unknown) => console.warn(`Cannot load the syntax highlighting for ${path}.`, error),
      );
    return () => editorView.destroy();
  }, [path]);

  useEffect(() => {
    const currentText = viewRef.current?.state.doc.toString();
    if (currentText === undefined || currentText === text) return;
    const anchor = Math.min(viewRef.current?.state.selection.main.anchor ?? 0, text.length);
    // Isolate the replacement as one history entry, so that Discard can be undone.
    const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
    viewRef.current?.dispatch({
      changes: { from: 0, to: currentText.length, insert: text },
      selection: { anchor },
      annotations,
    });
  }, [text]);

  useEffect(() => {
    if (viewRef.current && diagnostics) showDiagnostics(viewRef.current, diagnostics);
  }, [diagnostics]);

  useEffect(() => {
    const doc = viewRef.current?.state.doc;
    const anchor = doc?.line(Math.max(1, Math.min(position.line ?? 1, doc.lines))).from ?? 0;
    viewRef.current?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    if (hasFinePointer()) viewRef.current?.focus();
  }, [position]);

  return <div ref={containerRef} className="min-h-0 flex-1" />;
}

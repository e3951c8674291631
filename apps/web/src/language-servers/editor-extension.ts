// Connects CodeMirror to a language server's diagnostics and definitions.
import { setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { TextPosition } from "@glassbox/protocol";
import type { DocumentDiagnostics } from "./use-diagnostics.ts";

function toOffset(doc: Text, { line, column }: TextPosition): number {
  if (line > doc.lines) return doc.length;
  const { from, to } = doc.line(line);
  return Math.min(from + column, to);
}

export function getTextPosition({ state }: EditorView, offset = state.selection.main.head): TextPosition {
  const { number, from } = state.doc.lineAt(offset);
  return { line: number, column: offset - from };
}

/** Does nothing if the text has changed since the check. The earlier marks then move with the edits. */
export function showDiagnostics(view: EditorView, { content, items }: DocumentDiagnostics): void {
  const { doc } = view.state;
  if (doc.toString() !== content) return;
  const marks = items.map(({ start, end, ...item }) => ({
    ...item,
    from: toOffset(doc, start),
    to: toOffset(doc, end),
  }));
  view.dispatch(setDiagnostics(view.state, marks));
}

/** Binds F12 and a click with Ctrl or Cmd. `onRequest` returns false if the file has no language server. */
export function bindDefinitionRequests(onRequest: (position: TextPosition) => boolean): Extension {
  return [
    keymap.of([{ key: "F12", run: (view) => onRequest(getTextPosition(view)) }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        if (event.button || !(event.ctrlKey || event.metaKey)) return false;
        return onRequest(getTextPosition(view, view.posAtCoords({ x: event.clientX, y: event.clientY }, false)));
      },
    }),
  ];
}

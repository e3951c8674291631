// A language server that publishes its diagnostics. `def NAME` defines a function, and `use NAME` is an error unless an
// open document defines it. A rename to `outside` also edits a file outside the workspace. With the argument
// `pull`, it publishes nothing, and registers pull diagnostics only after a document is opened. With `slow`, each request for
// references or a rename is logged in `requests.log`, and answered only once the file `ready` exists.
import { appendFileSync, existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createMessageConnection } from "vscode-jsonrpc/node";
import type { Location } from "./messages.ts";

interface DocumentParams {
  textDocument: { uri: string; version: number; text?: string };
  contentChanges?: { text: string }[];
  position: { line: number };
  newName: string;
}

type Occurrence = Location & { keyword: string; name: string };

const PULL_METHOD = "textDocument/diagnostic";
const texts = new Map<string, string>();
const connection = createMessageConnection(process.stdin, process.stdout);

const listOccurrences = (): Occurrence[] =>
  [...texts].flatMap(([uri, text]) =>
    text.split("\n").flatMap((source, line) => {
      const [prefix = "", keyword = "", name] = source.match(/^.*?(def|use) (?=(\w+))/) ?? [];
      const toPosition = (offset: number): Location["range"]["start"] => ({ line, character: prefix.length + offset });
      return name ? { uri, keyword, name, range: { start: toPosition(0), end: toPosition(name.length) } } : [];
    }),
  );

function listReferences({ textDocument, position }: DocumentParams): Occurrence[] {
  const occurrences = listOccurrences();
  const target = occurrences.find(({ uri, range }) => uri === textDocument.uri && range.start.line === position.line);
  return occurrences.filter(({ name }) => name === target?.name);
}

function updateDocument({ textDocument: { uri, version, text }, contentChanges }: DocumentParams): void {
  texts.set(uri, contentChanges?.[0]?.text ?? text ?? "");
  const { def: definitions = [], use: uses = [] } = Object.groupBy(listOccurrences(), ({ keyword }) => keyword);
  const diagnostics = uses
    .filter((use) => use.uri === uri && !definitions.some(({ name }) => name === use.name))
    .map(({ range, name }) => ({ range, message: `undefined: ${name}` }));
  if (process.argv[2] === "pull") {
    connection.onRequest(PULL_METHOD, () => ({ items: diagnostics }));
    void connection.sendRequest("client/registerCapability", { registrations: [{ method: PULL_METHOD }] });
  } else void connection.sendNotification("textDocument/publishDiagnostics", { uri, version, diagnostics });
}

async function delayResponse<Result>(result: Result): Promise<Result> {
  if (process.argv[2] !== "slow") return result;
  appendFileSync("requests.log", "request\n");
  while (!existsSync("ready")) await sleep(10);
  return result;
}

connection.onRequest("initialize", () => ({ capabilities: {} }));
connection.onNotification("textDocument/didOpen", updateDocument);
connection.onNotification("textDocument/didChange", updateDocument);
connection.onRequest("textDocument/references", (params: DocumentParams) => delayResponse(listReferences(params)));
connection.onRequest("textDocument/definition", (params: DocumentParams) =>
  listReferences(params).filter(({ keyword }) => keyword === "def"),
);
connection.onRequest("textDocument/rename", (params: DocumentParams) =>
  delayResponse({
    documentChanges: listReferences(params).flatMap(({ uri, range }) =>
      [uri, ...(params.newName === "outside" ? ["file:///outside.mock"] : [])].map((editedUri) => ({
        textDocument: { uri: editedUri },
        edits: [{ range, newText: params.newName }],
      })),
    ),
  }),
);
connection.listen();

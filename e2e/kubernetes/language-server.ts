/** A language server that reports the error `from-pod` in every file. */
export const LANGUAGE_SERVER_SCRIPT = String.raw`
const position = { line: 0, character: 0 };
const results = {
  initialize: { capabilities: { textDocumentSync: 1, diagnosticProvider: {} } },
  "textDocument/diagnostic": { kind: "full", items: [{ range: { start: position, end: position }, severity: 1, message: "from-pod" }] },
};
let input = "";
process.stdin.setEncoding("latin1").on("data", (chunk) => {
  input += chunk;
  for (let header; (header = input.match(/^Content-Length: (\d+)\r\n\r\n/)); ) {
    const end = header[0].length + Number(header[1]);
    if (input.length < end) return;
    const { id, method } = JSON.parse(input.slice(header[0].length, end));
    input = input.slice(end);
    const body = JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? null });
    if (id !== undefined) process.stdout.write("Content-Length: " + body.length + "\r\n\r\n" + body);
  }
});`;

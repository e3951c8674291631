// The options of a comparison on a real model, and the proxy that counts each agent's usage.
import { appendFileSync } from "node:fs";
import { request as sendRequest } from "node:http";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import type { TestEnv } from "../support/test-env.ts";

export const { values: options, positionals: taskNames } = parseArgs({
  options: {
    socket: { type: "string" },
    agent: { type: "string", multiple: true, default: ["glassbox", "opencode"] },
    "max-requests": { type: "string", default: "8" },
    /** A file to which each request and response is appended, as one line of JSON. */
    transcript: { type: "string" },
  },
  allowPositionals: true,
});

/** A request's own limit overrides the server's, and a small model can repeat itself until it reaches that. */
const MAX_OUTPUT_TOKENS = 256;

export interface Meter {
  baseUrl: string;
  /** Counts only the requests of the agent loop that the server completed, and not those for a title. */
  totals: { requests: number; input: number; output: number };
}

/** Starts a proxy to the model's server, which counts both agents' usage in the same way. */
export async function startMeter(testEnv: TestEnv, label: string): Promise<Meter> {
  const totals = { requests: 0, input: 0, output: 0 };
  const { url } = await testEnv.startHttpServer(async (incoming, outgoing) => {
    const body = await text(incoming);
    const isTitleRequest = body.includes("You name conversations");
    if (isTitleRequest || totals.requests >= Number(options["max-requests"]))
      return void outgoing.writeHead(400).end("Not sent.");
    const target = { socketPath: options.socket, path: incoming.url, method: incoming.method };
    const upstream = sendRequest(target, (response) => {
      let stream = "";
      outgoing.writeHead(response.statusCode ?? 502, { "content-type": response.headers["content-type"] });
      response.setEncoding("utf8").on("data", (chunk: string) => {
        stream += chunk;
      });
      response.on("end", () => {
        const [, output, input] = stream.match(/"completion_tokens":(\d+),"prompt_tokens":(\d+)/) ?? [];
        if (options.transcript && body)
          appendFileSync(options.transcript, `${JSON.stringify({ label, body, stream })}\n`);
        if (!input) return;
        totals.requests += 1;
        totals.input += Number(input);
        totals.output += Number(output);
      });
      response.pipe(outgoing);
    });
    const limits = { max_tokens: MAX_OUTPUT_TOKENS, max_completion_tokens: undefined };
    upstream.on("error", () => outgoing.destroy()).end(body && JSON.stringify({ ...JSON.parse(body), ...limits }));
    outgoing.on("close", () => upstream.destroy());
  });
  return { baseUrl: `${url}v1`, totals };
}

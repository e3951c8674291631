import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { embedTexts } from "./embeddings.ts";
import { listenOnLoopback, setupModel } from "./model.fixture.ts";
import type { ModelSettings } from "./settings.ts";

test("vectors are returned in the order of their index", async () => {
  const { server, settings } = await setupModel({});
  server.routes["/v1/embeddings"] = () => ({ data: [1, 0].map((index) => ({ index, embedding: [index] })) });
  expect(await embedTexts(settings, ["a", "b"])).toEqual([[0], [1]]);
});

test("a response with too few vectors is rejected", async () => {
  const { server, settings } = await setupModel({});
  server.routes["/v1/embeddings"] = () => ({ data: [{ embedding: [1] }] });
  await expect(embedTexts(settings, ["a", "b"])).rejects.toMatchObject({
    code: "embedding_response_invalid",
    params: { expectedCount: 2, actualCount: 1 },
  });
});

/** Starts a server that rejects a request with any text longer than `maxLength`. A text's vector is its length. */
async function startLimitedServer(maxLength: number, status: number, message: string): Promise<ModelSettings> {
  const server = createServer(async (request, response) => {
    const { input } = (await json(request)) as { input: string[] };
    if (input.some(({ length }) => length > maxLength)) response.writeHead(status).end(JSON.stringify({ message }));
    else response.end(JSON.stringify({ data: input.map(({ length }, index) => ({ index, embedding: [length] })) }));
  });
  return { baseUrl: `http://127.0.0.1:${await listenOnLoopback(server)}/v1`, model: "m" };
}

test.each([
  [400, "the input length exceeds the context length"],
  [400, "The parameter is invalid."],
  [413, "input must have less than 512 tokens"],
  [500, "input is too large to process. increase the physical batch size"],
])("only the oversized text is truncated after HTTP %i: %s", async (status, message) => {
  const settings = await startLimitedServer(300, status, message);
  expect(await embedTexts(settings, ["a".repeat(300), "b".repeat(1000), "c"])).toEqual([[300], [250], [1]]);
});

test("a server that rejects every text fails with its own reason", async () => {
  const settings = await startLimitedServer(0, 400, "This model has no embeddings.");
  await expect(embedTexts(settings, ["a".repeat(1000), "b"])).rejects.toThrow("This model has no embeddings.");
});

import { PassThrough } from "node:stream";
import { AppError, isAppError, toErrorInfo } from "@glassbox/protocol";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createAttachmentReader } from "./attachments.ts";
import { openChannel } from "./channel.ts";
import { parseRemoteError } from "./remote-errors.ts";

interface ThrowingMethods {
  throwError(): void;
}

/** Throws `error` on one side of a channel, and returns what the other side catches. */
async function sendError(error: Error, includeStacks: boolean): Promise<unknown> {
  const [requests, responses] = [new PassThrough(), new PassThrough()];
  const onBroken = (cause: Error): never => expect.unreachable(cause.message);
  const methods: ThrowingMethods = { throwError: () => Promise.reject(error) };
  openChannel(methods, { input: requests, output: responses, onBroken, includeStacks });
  const remote = openChannel<ThrowingMethods, object>({}, { input: responses, output: requests, onBroken });
  return remote.throwError().catch((received: unknown) => received);
}

test("an AppError crosses the channel with its code and parameters, including a nested error", async () => {
  const reason = toErrorInfo(new AppError("path_not_found", { path: "a.ts" }));
  const error = new AppError("patch_rejected", { reason });
  const received = await sendError(error, true);
  expect(isAppError(received, "patch_rejected")).toBe(true);
  expect(toErrorInfo(received)).toEqual({ code: "patch_rejected", params: { reason }, message: error.message });
});

test("an unexpected error crosses the channel with its stack only if the sender includes stacks", async () => {
  const error = Object.assign(new TypeError("x is undefined"), { stack: "TypeError\n    at remoteFunction" });
  const received = await sendError(error, true);
  expect(isAppError(received)).toBe(false);
  expect(received).toMatchObject({ message: "x is undefined", stack: error.stack });
  expect(await sendError(error, false)).toMatchObject({ stack: expect.not.stringContaining("remoteFunction") });
});

test.each([
  ["an unknown code", { code: "no_such_code", params: {} }],
  ["an inherited property as its code", { code: "constructor", params: {} }],
  ["no parameters", { code: "path_not_found" }],
  ["an object as a parameter", { code: "path_not_found", params: { path: { toString: 1 } } }],
  ["an unknown nested code", { code: "patch_rejected", params: { reason: { code: "x", params: {}, message: "" } } }],
])("a remote error with %s is unexpected, and keeps its message", (_, fields) => {
  const error = parseRemoteError({ ...fields, message: "remote text" });
  expect([isAppError(error), error.message]).toEqual([false, "remote text"]);
});

test.each([["text"], [7], [{ message: 7 }]])("the malformed remote error %j becomes a generic error", (input) => {
  expect(parseRemoteError(input).message).toBe("The runner sent a malformed error.");
});

test("attachments and multibyte text survive any division of the stream", async () => {
  const results = fc.array(fc.record({ text: fc.string({ unit: "grapheme" }), bytes: fc.uint8Array({ max: 50 }) }));
  const property = fc.asyncProperty(results, fc.integer({ min: 1, max: 200 }), async (items, chunkSize) => {
    const [requests, responses, splitResponses] = [new PassThrough(), new PassThrough(), new PassThrough()];
    responses.on("data", (bytes: Buffer) => {
      for (let offset = 0; offset < bytes.length; offset += chunkSize)
        splitResponses.write(bytes.subarray(offset, offset + chunkSize));
    });
    const onBroken = (cause: Error): never => expect.unreachable(cause.message);
    const expected = items.map(({ text, bytes }) => ({
      text,
      attachment: bytes.length ? [Buffer.from(bytes)] : undefined,
    }));
    const methods = { getResult: (index: number) => expected[index] };
    openChannel(methods, { input: requests, output: responses, onBroken });
    const remote = openChannel<typeof methods, object>({}, { input: splitResponses, output: requests, onBroken });
    const received = await Promise.all(items.map((_, index) => remote.getResult(index)));
    expect(
      received.map((result, index) => {
        const readBytes = createAttachmentReader(result?.attachment);
        return {
          text: result?.text,
          bytes: Uint8Array.from(items[index]?.bytes ?? [], () => readBytes(1).readUint8()),
        };
      }),
    ).toEqual(items);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("an attachment above the size limit breaks the channel before it is buffered", async () => {
  const input = new PassThrough();
  const broken = Promise.withResolvers<Error>();
  openChannel({}, { input, output: new PassThrough(), onBroken: broken.resolve });
  input.write("999999999999\nbytes");
  expect((await broken.promise).message).toMatch(/longer than/);
});

test("an item cannot claim more bytes than remain in its attachment", () => {
  const readBytes = createAttachmentReader(["a", "", "bc"].map((text) => Buffer.from(text)));
  expect(readBytes(2).toString()).toBe("ab");
  expect(() => readBytes(2)).toThrow(RangeError);
});

test("an error that follows an attachment is validated like any other", async () => {
  const [requests, responses] = [new PassThrough(), new PassThrough()];
  requests.once("data", (line: Buffer) => {
    const error = { code: "chat_locked", params: {}, message: "remote text" };
    responses.write(`1\nx${JSON.stringify({ t: "s", i: JSON.parse(line.toString()).i, e: error })}\n`);
  });
  const onBroken = (cause: Error): never => expect.unreachable(cause.message);
  const remote = openChannel<ThrowingMethods, object>({}, { input: responses, output: requests, onBroken });
  await expect(remote.throwError()).rejects.toStrictEqual(new Error("remote text"));
});

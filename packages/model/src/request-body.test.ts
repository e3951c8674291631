import * as fc from "fast-check";
import { expect, test } from "vitest";
import { encodeRequestBody, serializeFields, serializeMessage } from "./request-body.ts";

test("the body is the JSON of the request after any sequence of additions, replacements and removals", () => {
  const splice = fc.record({
    index: fc.nat(150),
    deleteCount: fc.nat(3),
    texts: fc.array(fc.string({ unit: "grapheme" }), { maxLength: 50, size: "max" }),
  });
  const property = fc.property(fc.array(splice), (splices) => {
    const messages: object[] = [];
    for (const { index, deleteCount, texts } of splices) {
      messages.splice(index, deleteCount, ...texts.map((content) => ({ content })));
      const items = messages.map((message) => serializeMessage(message));
      const request = {
        url: "",
        headers: [],
        fields: {},
        serializedFields: '{"model":"small"}',
        listName: "messages",
        items,
      };
      const body = Buffer.concat(encodeRequestBody(request, messages)).toString();
      expect(body).toBe(JSON.stringify({ model: "small", messages }));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("serializeFields returns the JSON of the fields, whatever `tools` is", () => {
  const object = fc.dictionary(fc.string(), fc.jsonValue());
  const property = fc.property(object, fc.oneof(fc.array(object), fc.jsonValue()), (others, tools) => {
    const fields = { model: "small", tools, ...others };
    expect(serializeFields(fields)).toBe(JSON.stringify(fields));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

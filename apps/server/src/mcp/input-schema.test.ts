import * as fc from "fast-check";
import { expect, test } from "vitest";
import { convertInputSchema, type PortableSchema } from "./input-schema.ts";

const STRING = { type: "string" };

test.each<[string, object, PortableSchema]>([
  ["an array without items", { type: "array" }, { type: "array", items: {} }],
  [
    "a tuple",
    { type: "array", items: [STRING, { type: "int" }] },
    { type: "array", items: { anyOf: [STRING, { type: "integer" }] } },
  ],
  ["a reference", { $ref: "#/$defs/name", description: "Who" }, { ...STRING, description: "Who" }],
  ["a recursive reference", { $ref: "#" }, { type: "object" }],
  ["a reference to another document", { $ref: "https://example.invalid/a.json" }, {}],
  ["a pattern", { ...STRING, pattern: "(?P<a>.)" }, { ...STRING, description: '(pattern: "(?P<a>.)")' }],
  ["OpenAPI's nullable", { ...STRING, nullable: true }, { type: ["string", "null"] }],
  ["oneOf and const", { oneOf: [{ const: 1 }, STRING] }, { anyOf: [{ enum: [1] }, STRING] }],
  ["invalid keywords", { type: "any", enum: [], description: null, required: "x" }, {}],
])("%s is converted", (_, value, expected) => {
  const { parameters } = convertInputSchema({ type: "object", properties: { value }, $defs: { name: STRING } });
  expect(parameters).toEqual({ type: "object", properties: { value: expected } });
});

test("a union at the root becomes one object", () => {
  const createVariant = (kind: string, field: string): object => ({
    properties: { kind: { const: kind }, [field]: STRING },
    required: ["kind", field],
  });
  expect(convertInputSchema({ anyOf: [createVariant("a", "id"), createVariant("b", "text")] }).parameters).toEqual({
    type: "object",
    description: "Requires one of: kind + id; kind + text.",
    properties: { kind: { anyOf: [{ enum: ["a"] }, { enum: ["b"] }] }, id: STRING, text: STRING },
    required: ["kind"],
  });
});

test("arguments get their original names, and keep null where the schema accepts it", () => {
  const { parameters, toArguments } = convertInputSchema({
    properties: { $filter: STRING, owner: { anyOf: [STRING, { type: "null" }] }, title: STRING, data: {} },
  });
  const [filterName = ""] = Object.keys(parameters.properties ?? {});
  expect(filterName).toMatch(/^\w+$/);
  expect(toArguments({ [filterName]: "a", owner: null, title: null, data: { a: null } })).toEqual({
    $filter: "a",
    owner: null,
    data: { a: null },
  });
});

test("references that multiply give a schema of bounded size", () => {
  const $defs = Array.from({ length: 12 }, (_, level) => ({
    properties: Object.fromEntries([..."abcdefgh"].map((name) => [name, { $ref: `#/$defs/${level + 1}` }])),
  }));
  expect(JSON.stringify(convertInputSchema({ $ref: "#/$defs/0", $defs }).parameters).length).toBeLessThan(40_000);
});

test("any value gives an object schema with only portable keywords", async () => {
  const keyword = fc.constantFrom(
    ..."type properties items anyOf oneOf allOf $ref required enum not additionalProperties 名".split(" "),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom<unknown>("array", "object", "#", "#/properties", "#/constructor", null, true, 1),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(keyword, tie("value"), { maxKeys: 4 }),
    ),
  }));
  function expectPortable({ properties = {}, items, anyOf = [], ...rest }: PortableSchema): void {
    expect(["type", "description", "enum", "required", "additionalProperties"]).toEqual(
      expect.arrayContaining(Object.keys(rest)),
    );
    if (rest.type?.includes("array")) expect(items).toBeDefined();
    [...Object.values(properties), ...anyOf, ...(items ? [items] : [])].forEach(expectPortable);
  }
  await fc.assert(
    fc.property(fc.dictionary(keyword, value), (schema) => {
      const { parameters } = convertInputSchema(schema);
      expect([parameters.type, parameters.anyOf, parameters.enum]).toEqual(["object", undefined, undefined]);
      for (const name of Object.keys(parameters.properties ?? {})) expect(name).toMatch(/^[\w.-]{1,64}$/);
      expectPortable(parameters);
    }),
    { seed: 1, numRuns: 200 },
  );
});

import { expect, test } from "vitest";
import { createTestChat } from "../testing/test-chat.fixture.ts";

interface JsonSchema {
  type?: string;
  properties?: Record<string, JsonSchema>;
  items?: JsonSchema;
}

function assertPortableSchema({ type, properties = {}, items = {}, ...otherKeywords }: JsonSchema): void {
  expect(type).toMatch(/^(object|array|string|number|integer|boolean)$/);
  expect(["description", "required", "enum"]).toEqual(expect.arrayContaining(Object.keys(otherKeywords)));
  for (const schema of [...Object.values(properties), ...(type === "array" ? [items] : [])])
    assertPortableSchema(schema);
}

test("tool schemas use only the keywords that every provider accepts", async () => {
  const { model, runTurn } = await createTestChat();
  await runTurn();
  const { tools = [] } = model.getRequest();
  expect(tools).toHaveLength(24);
  for (const tool of tools) assertPortableSchema(tool.function?.parameters ?? {});
});

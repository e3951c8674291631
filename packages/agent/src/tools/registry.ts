import type { ToolDefinition } from "@langchain/core/language_models/base";
import { z } from "zod";
import type { Tool } from "./tool.ts";

/** The JSON Schema keywords that every provider accepts. Other constraints are checked when a call is parsed. */
const PORTABLE_KEYWORDS = ["type", "description", "properties", "required", "items", "enum"];

export interface ToolRegistry {
  /** The tools that requests describe. A tool search changes them. */
  readonly offered: readonly Tool[];
  /** `offered`, as a request describes them. */
  readonly definitions: ToolDefinition[];
  find(name: string, source: { isFromModel: boolean }): Tool | undefined;
}

const jsonSchemas = new WeakMap<z.ZodObject, Record<string, unknown>>();

function toPortableJsonSchema(schema: z.ZodObject): Record<string, unknown> {
  const { $schema: _, ...portableSchema } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema }) {
      for (const keyword of Object.keys(jsonSchema))
        if (!PORTABLE_KEYWORDS.includes(keyword)) delete jsonSchema[keyword];
    },
  });
  return portableSchema;
}

/** Returns the schema of the tool's arguments, as the model gets it. */
export function getJsonSchema({ inputSchema, parameters }: Tool): Record<string, unknown> {
  return parameters ?? jsonSchemas.getOrInsertComputed(inputSchema, toPortableJsonSchema);
}

function describeTool(tool: Tool): ToolDefinition {
  const { name, description } = tool;
  return { type: "function", function: { name, description, parameters: getJsonSchema(tool) } };
}

/** The model cannot call the `automatic` tools. For any other caller they override `offered` tools of the same name. */
export function createToolRegistry(offered: readonly Tool[], automatic: readonly Tool[] = []): ToolRegistry {
  const allTools = [...automatic, ...offered];
  const deferredTools = offered.find((tool) => tool.deferredTools)?.deferredTools;
  const definitions = new WeakMap<readonly Tool[], ToolDefinition[]>();
  const listOffered = (): Tool[] => [...offered, ...(deferredTools?.getLoaded() ?? [])];
  return {
    get offered() {
      return listOffered();
    },
    get definitions() {
      const key = deferredTools?.getLoaded() ?? offered;
      return definitions.getOrInsertComputed(key, () => listOffered().map(describeTool));
    },
    find: (name, { isFromModel }) =>
      (isFromModel ? offered : allTools).find((tool) => tool.name === name) ?? deferredTools?.find(name),
  };
}

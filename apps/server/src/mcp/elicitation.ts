// Presents a server's request for input as questions, and converts the replies to the types that it asked for.
import { randomUUID } from "node:crypto";
import { AppError, type ErrorInfo, type QuestionsRequest, toErrorInfo } from "@glassbox/protocol";
import {
  type ElicitRequestParams,
  type ElicitResult,
  fromJsonSchema,
  type JsonSchemaType,
  type PrimitiveSchemaDefinition,
} from "@modelcontextprotocol/client";

const MAX_FIELD_COUNT = 100;
const DISPLAYED_KEYWORDS = /^(format|(min|max)(imum|Length|Items))$/;

type FieldValue = NonNullable<ElicitResult["content"]>[string];

interface Field {
  name: string;
  schema: PrimitiveSchemaDefinition;
  isRequired: boolean;
  /** The allowed values, by their labels. */
  options: Map<string, FieldValue>;
}

function listOptions(schema: PrimitiveSchemaDefinition): [label: string, value: FieldValue][] {
  if (schema.type === "boolean") return [true, false].map((value) => [String(value), value]);
  const source = schema.type === "array" ? schema.items : schema;
  if ("enum" in source) {
    const labels = "enumNames" in source ? (source.enumNames as string[] | undefined) : undefined;
    return source.enum.map((value, index) => [labels?.[index] ?? value, value]);
  }
  const variants = "oneOf" in source ? source.oneOf : "anyOf" in source ? source.anyOf : [];
  return variants.map(({ title, const: value }) => [title, value]);
}

function createField(name: string, schema: PrimitiveSchemaDefinition, isRequired: boolean): Field {
  const options: Field["options"] = new Map();
  for (const [title, value] of listOptions(schema)) {
    const label = title.replace(/\s+/g, " ").trim();
    options.set(label && !options.has(label) ? label : `${label} (${value})`.trim(), value);
  }
  return { name, schema, isRequired, options };
}

function formatConstraints({ schema }: Field): string[] {
  // Zod gives every integer the limits of a safe integer.
  const constraints = Object.entries(schema).filter(
    ([keyword, value]) => DISPLAYED_KEYWORDS.test(keyword) && Math.abs(Number(value)) !== Number.MAX_SAFE_INTEGER,
  );
  return constraints.map(([keyword, value]) => `${keyword}: ${value}`);
}

function toQuestion(field: Field): QuestionsRequest["questions"][number] {
  const { name, schema, isRequired, options } = field;
  const hints = [...formatConstraints(field), ...(schema.default === undefined ? [] : [`default: ${schema.default}`])];
  const label = (schema.title ?? name) + (isRequired ? " *" : "");
  return {
    question: [label, schema.description].filter(Boolean).join(": ") + (hints.length ? ` (${hints.join(", ")})` : ""),
    options: [...options.keys()],
    isMultiSelect: schema.type === "array",
  };
}

function parseReply({ schema, options }: Field, reply: string): unknown {
  if (!reply) return schema.default;
  if (schema.type === "array") return reply.split("\n").map((label) => options.get(label) ?? label);
  if (schema.type === "number" || schema.type === "integer") return Number(reply.normalize("NFKC"));
  return options.get(reply) ?? reply;
}

/** Returns the content for the server, or the error of the first invalid reply. An empty reply selects the default. */
async function parseReplies(fields: Field[], replies: string[]): Promise<ElicitResult | AppError> {
  const entries: [string, FieldValue][] = [];
  for (const [index, field] of fields.entries()) {
    const { name, schema, isRequired } = field;
    const value = parseReply(field, replies[index]?.trim() ?? "");
    if (value === undefined && !isRequired) continue;
    const { issues } = await fromJsonSchema(schema as JsonSchemaType)["~standard"].validate(value);
    if (issues || (typeof value === "number" && !Number.isFinite(value))) {
      const expected = [schema.type, ...formatConstraints(field)].join(", ");
      return new AppError("mcp_answer_invalid", { field: schema.title ?? name, expected });
    }
    entries.push([name, value as FieldValue]);
  }
  return { action: "accept", content: Object.fromEntries(entries) };
}

/** Asks again while a reply is invalid. `askUser` resolves with undefined if the user sends a message instead. */
export async function askForInput(
  server: string,
  params: ElicitRequestParams,
  askUser: (request: QuestionsRequest) => Promise<string[] | undefined>,
): Promise<ElicitResult> {
  const url = params.mode === "url" ? params.url : undefined;
  const { properties = {}, required = [] } = params.mode === "url" ? {} : params.requestedSchema;
  const fields = Object.entries(properties).map(([name, schema]) => createField(name, schema, required.includes(name)));
  if (fields.length > MAX_FIELD_COUNT || (url !== undefined && !/^https?:\/\//i.test(url)))
    return { action: "decline" };
  let error: ErrorInfo | undefined;
  for (;;) {
    const elicitation = { id: randomUUID(), server, message: params.message, url, error };
    const replies = await askUser({ kind: "questions", questions: fields.map(toQuestion), elicitation });
    if (!replies?.length) return { action: replies ? "decline" : "cancel" };
    const result = url ? ({ action: "accept" } as const) : await parseReplies(fields, replies);
    if (!(result instanceof AppError)) return result;
    error = toErrorInfo(result);
  }
}

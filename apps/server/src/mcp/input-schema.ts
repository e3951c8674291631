// A provider rejects the whole request if one tool's schema has a construct that it does not support, and servers emit
// every draft of JSON Schema, valid or not. So a schema is rewritten to the subset that all providers accept. The other
// constraints move into descriptions, and the server still validates the arguments.
import { z } from "zod";
import { sanitizePropertyName } from "./names.ts";

export interface PortableSchema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  properties?: Record<string, PortableSchema>;
  required?: string[];
  additionalProperties?: boolean | PortableSchema;
  items?: PortableSchema;
  anyOf?: PortableSchema[];
}

type JsonObject = Record<string, unknown>;

const JsonObject = z.record(z.string(), z.unknown()).catch({});
const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const TYPE_ALIASES = new Map(
  Object.entries({ dict: "object", list: "array", str: "string", float: "number", int: "integer", bool: "boolean" }),
);
const DESCRIBED_KEYWORDS =
  /^(default|format|pattern|multipleOf|uniqueItems|(min|max)(imum|Length|Items)|exclusiveM(in|ax)imum)$/;
const MAX_DEPTH = 24;
/** Inlining references can multiply a schema's size. Beyond this many subschemas, a reference accepts any value. */
const MAX_SUBSCHEMA_COUNT = 1000;

const toArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const joinSentences = (...parts: unknown[]): string | undefined =>
  [...new Set(parts.filter((part) => part && typeof part === "string"))].join(" ") || undefined;
const removeUndefined = <Value extends object>(value: Value): Value =>
  Object.fromEntries(Object.entries(value).filter(([, member]) => member !== undefined)) as Value;

/** A reference to another document is never fetched. */
function resolveReference(root: unknown, reference: string): unknown {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const keys = reference.split("/").slice(1);
  return keys.reduce<unknown>(
    (parent, key) => Object(parent)[key.replaceAll("~1", "/").replaceAll("~0", "~")] as unknown,
    root,
  );
}

function convertType({ type, nullable, properties }: JsonObject): PortableSchema["type"] {
  const names = [type ?? (properties ? "object" : [])]
    .flat()
    .map((name) => (typeof name === "string" ? name.toLowerCase() : name === null ? "null" : ""));
  const types = names.map((name) => TYPE_ALIASES.get(name) ?? name);
  if (!types.length || !types.every((name) => TYPES.includes(name))) return undefined;
  const uniqueTypes = [...new Set(nullable === true ? [...types, "null"] : types)];
  return uniqueTypes.length === 1 ? uniqueTypes[0] : uniqueTypes;
}

function createUnion(variants: PortableSchema[]): PortableSchema {
  const flatVariants = variants.flatMap(
    (variant) => (Object.keys(variant).join() === "anyOf" && variant.anyOf) || variant,
  );
  const anyOf = [...new Map(flatVariants.map((variant) => [JSON.stringify(variant), variant])).values()];
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {});
}

/** Returns the properties of all `schemas`. `merge` combines the schemas of one property. */
function mergeProperties(
  schemas: PortableSchema[],
  merge: (schemas: PortableSchema[]) => PortableSchema,
): PortableSchema["properties"] {
  const groups = Map.groupBy(
    schemas.flatMap(({ properties = {} }) => Object.entries(properties)),
    ([name]) => name,
  );
  const entries = [...groups].map(([name, group]) => [name, merge(group.map(([, schema]) => schema))]);
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function createIntersection(schemas: PortableSchema[]): PortableSchema {
  if (schemas.length === 1) return schemas[0] ?? {};
  const required = [...new Set(schemas.flatMap((schema) => schema.required ?? []))];
  return removeUndefined({
    ...Object.assign({}, ...schemas),
    description: joinSentences(...schemas.map(({ description }) => description)),
    properties: mergeProperties(schemas, createIntersection),
    required: required.length ? required : undefined,
  });
}

function convertSchema(root: unknown): PortableSchema {
  let subschemaCount = 0;

  /** `ancestors` are the enclosing subschemas, at which a recursive reference stops. */
  function convertSubschema(value: unknown, ancestors: unknown[]): PortableSchema {
    const schema = JsonObject.parse(value);
    const type = convertType(schema);
    const isArray = [type].flat().includes("array");
    if (ancestors.includes(value) || ancestors.length > MAX_DEPTH)
      return removeUndefined({ type, items: isArray ? {} : undefined });
    subschemaCount++;
    const convertChild = (child: unknown): PortableSchema => convertSubschema(child, [...ancestors, value]);
    const { $ref, additionalProperties, patternProperties } = schema;
    const properties = Object.entries(JsonObject.parse(schema.properties));
    const required = [
      ...toArray(schema.required).filter((name) => typeof name === "string"),
      // In draft 3, a property says itself that it is required.
      ...properties.filter(([, child]) => JsonObject.parse(child).required === true).map(([name]) => name),
    ];
    const values = "const" in schema ? [schema.const] : toArray(schema.enum);
    const constraints = Object.entries(schema).filter(([keyword]) => DESCRIBED_KEYWORDS.test(keyword));
    const items = [...toArray(schema.prefixItems), schema.items || []].flat();
    const variants = [...toArray(schema.anyOf), ...toArray(schema.oneOf)];
    const converted: PortableSchema = removeUndefined({
      type,
      description: joinSentences(
        schema.description,
        ...constraints.map(([keyword, limit]) => `(${keyword}: ${JSON.stringify(limit)})`),
      ),
      enum: values.length ? [...new Set(schema.nullable === true ? [...values, null] : values)] : undefined,
      properties: properties.length
        ? Object.fromEntries(properties.map(([name, child]) => [name, convertChild(child)]))
        : undefined,
      required: required.length ? [...new Set(required)] : undefined,
      additionalProperties: patternProperties
        ? true
        : typeof additionalProperties === "object"
          ? convertChild(additionalProperties)
          : z.boolean().safeParse(additionalProperties).data,
      items: isArray || items.length ? createUnion(items.map(convertChild)) : undefined,
      anyOf: variants.length ? variants.map(convertChild) : undefined,
    });
    const isResolvable = typeof $ref === "string" && subschemaCount < MAX_SUBSCHEMA_COUNT;
    const bases = [...(isResolvable ? [resolveReference(root, $ref)] : []), ...toArray(schema.allOf)];
    return createIntersection([...bases.map(convertChild), converted]);
  }

  return convertSubschema(root, []);
}

/** Merges the variants of a union into one object, whose description lists the combinations of required properties. */
function flattenUnion({ anyOf, ...schema }: PortableSchema): PortableSchema {
  if (!anyOf) return schema;
  const variants = anyOf.filter(({ type }) => type !== "null").map(flattenUnion);
  const combinations = new Set(variants.map(({ required = [] }) => required.join(" + ")));
  const isExclusive = combinations.size > 1 && !combinations.has("");
  return createIntersection([
    {
      description: isExclusive ? `Requires one of: ${[...combinations].join("; ")}.` : undefined,
      properties: mergeProperties(variants, createUnion),
      required: variants[0]?.required?.filter((name) => variants.every(({ required }) => required?.includes(name))),
      ...(variants.some(({ additionalProperties }) => additionalProperties) && { additionalProperties: true }),
    },
    schema,
  ]);
}

function isNullable({ type, enum: values, anyOf }: PortableSchema): boolean {
  return (
    [type ?? "null"].flat().includes("null") && (values?.includes(null) ?? true) && (anyOf?.some(isNullable) ?? true)
  );
}

/** Models often send null for an argument that they omit, so null is kept only where `schema` accepts it. */
function removeInvalidNulls(value: unknown, schema: PortableSchema): unknown {
  if (Array.isArray(value)) return value.map((item) => removeInvalidNulls(item, schema.items ?? {}));
  const { properties, required = [], additionalProperties } = schema;
  if (!properties || typeof value !== "object" || value === null || JSON.isRawJSON(value)) return value;
  const entries = Object.entries(value).flatMap(([name, member]) => {
    const property = Object.hasOwn(properties, name) ? properties[name] : undefined;
    if (member !== null) return [[name, removeInvalidNulls(member, property ?? {})]];
    return required.includes(name) || (property ? isNullable(property) : additionalProperties) ? [[name, null]] : [];
  });
  return Object.fromEntries(entries);
}

export interface ToolInputSchema {
  /** What the model is given. */
  parameters: PortableSchema;
  /** Converts the model's input to the server's arguments. */
  toArguments(input: JsonObject): JsonObject;
}

export function convertInputSchema(inputSchema: unknown): ToolInputSchema {
  const schema = flattenUnion(convertSchema(inputSchema));
  const { description, additionalProperties, required = [] } = schema;
  const properties = new Map(Object.entries(schema.properties ?? {}));
  const names = [...new Set([...properties.keys(), ...required])];
  const originalNames = new Map(names.map((name) => [sanitizePropertyName(name), name]));
  return {
    parameters: removeUndefined({
      type: "object",
      description,
      properties: Object.fromEntries(Array.from(originalNames, ([key, name]) => [key, properties.get(name) ?? {}])),
      required: required.length ? required.map(sanitizePropertyName) : undefined,
      additionalProperties,
    }),
    toArguments(input) {
      const entries = Object.entries(input).map(([key, value]) => [originalNames.get(key) ?? key, value]);
      return removeInvalidNulls(Object.fromEntries(entries), schema) as JsonObject;
    },
  };
}

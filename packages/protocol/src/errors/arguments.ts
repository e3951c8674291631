import { defineError } from "./definition.ts";

interface Argument {
  name: string;
}

/** `type` is the type of the value, which determines the unit of `limit`. */
interface ArgumentLimit extends Argument {
  type: string;
  limit: number;
}

const LENGTH_UNITS: Partial<Record<string, string>> = { string: "characters", array: "items" };

/** The details of `tool_arguments_invalid`. */
export const ARGUMENT_ERRORS = {
  argument_unknown: defineError(
    "invalid",
    ({ name, accepted }: Argument & { accepted: string[] }) =>
      `${name} is not an argument of this tool. Accepted: ${accepted.join(", ") || "none"}.`,
  ),
  argument_missing: defineError("invalid", ({ name }: Argument) => `${name} is required.`),
  argument_type_invalid: defineError(
    "invalid",
    ({ name, expected }: Argument & { expected: string }) => `${name} must be of type ${expected}.`,
  ),
  argument_value_invalid: defineError(
    "invalid",
    ({ name, accepted }: Argument & { accepted: string[] }) => `${name} must be one of: ${accepted.join(", ")}.`,
  ),
  argument_too_small: defineError(
    "invalid",
    ({ name, type, limit, inclusive }: ArgumentLimit & { inclusive: boolean }) =>
      LENGTH_UNITS[type] && limit === 1
        ? `${name} cannot be empty.`
        : `${name} must be ${inclusive ? "at least" : "greater than"} ${`${limit} ${LENGTH_UNITS[type] ?? ""}`.trim()}.`,
  ),
  argument_too_large: defineError(
    "invalid",
    ({ name, type, limit }: ArgumentLimit) =>
      `${name} must be at most ${`${limit} ${LENGTH_UNITS[type] ?? ""}`.trim()}.`,
  ),
  argument_format_invalid: defineError("invalid", ({ name }: Argument) => `${name} has an invalid format.`),
  argument_script_too_long: defineError(
    "invalid",
    ({ name }: Argument) => `${name} is too long; put the text in a file with write_file.`,
  ),
  argument_not_literal: defineError(
    "invalid",
    ({ name }: Argument) => `${name} cannot be empty, or contain spaces, quotes or brackets.`,
  ),
  argument_not_component: defineError(
    "invalid",
    ({ name }: Argument) => `${name} must be a component's name, such as Login.`,
  ),
  argument_too_many_questions: defineError(
    "invalid",
    ({ name }: Argument) => `${name} can have three questions at most; decide the rest yourself.`,
  ),
  argument_fill_unpaired: defineError("invalid", ({ name }: Argument) => `In ${name}, fill and with go together.`),
};

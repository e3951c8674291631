import type { ModelEndpoint } from "@glassbox/protocol";
import { z } from "zod";
import { ModelError } from "./errors.ts";
import { memoizeByObject } from "./memoize.ts";
import { extractErrorReason } from "./provider-errors.ts";
import { getHost } from "./settings.ts";

/** A compiled schema parses several times faster. Compiling on first use keeps that cost out of startup. */
const compileSchema = memoizeByObject((schema: z.ZodType) => z.compile(schema));

/** Parses the JSON `data` of one stream event. Throws a retryable `ModelError` if it does not match `schema`. */
export function parseStreamEvent<Event>(schema: z.ZodType<Event>, data: string, endpoint: ModelEndpoint): Event {
  try {
    return compileSchema(schema).parse(JSON.parse(data)) as Event;
  } catch (cause) {
    if (!(cause instanceof SyntaxError || cause instanceof z.ZodError)) throw cause;
    const params = { host: getHost(endpoint), event: extractErrorReason(data, endpoint) };
    throw new ModelError({ kind: "busy" }, "model_stream_event_invalid", params, { cause });
  }
}

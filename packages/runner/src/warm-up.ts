// Prepares the runner for its steps while the model generates its first response.
import { loadXattrAddon } from "@glassbox/system";
import { findSyntaxError } from "./diagnostics/syntax.ts";

/** By then the host has sent its request to the model. */
const WARM_UP_DELAY_MS = 30;
const SAMPLE_SOURCE = 'import { a } from "a";\n// A comment.\nexport const b = (c: number): string => a(c, 1);\n';

let isScheduled = false;

async function warmUpRunner(root: string): Promise<void> {
  loadXattrAddon();
  await findSyntaxError("sample.ts", SAMPLE_SOURCE, { root });
}

/** Only the first call has an effect. A failure recurs in the step that needs the failed part, which reports it. */
export function scheduleWarmUp(root: string): void {
  if (!isScheduled) setTimeout(() => warmUpRunner(root).catch(() => {}), WARM_UP_DELAY_MS).unref();
  isScheduled = true;
}

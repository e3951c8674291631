// Times each feature at its usual size and at ten times that, through every interface that offers it.
// Arguments can name features, to run only those. GLASSBOX_BENCH_SCALES replaces the factors `1,10`.
import { chromium } from "@playwright/test";
import { BROWSER_OPTIONS } from "../support/browser.ts";
import { createTestEnv } from "../support/test-env.ts";
import { selectByArguments } from "./options.ts";
import { CHAT_FEATURES } from "./scaling/chats.ts";
import { CODE_FEATURES } from "./scaling/code.ts";
import { CONTEXT_FEATURES } from "./scaling/context.ts";
import { DOCUMENT_FEATURES } from "./scaling/documents.ts";
import { FILE_FEATURES } from "./scaling/files.ts";
import { GIT_FEATURES } from "./scaling/git.ts";
import { ISOLATION_FEATURES } from "./scaling/isolation.ts";
import { PREVIEW_FEATURES } from "./scaling/preview.ts";
import { SEARCH_FEATURES } from "./scaling/search.ts";
import { type Feature, INTERFACES, type InterfaceName, startSession } from "./scaling/session.ts";
import { SIGN_IN_FEATURES } from "./scaling/sign-in.ts";

const SCALES = (process.env.GLASSBOX_BENCH_SCALES ?? "1,10").split(",").map(Number);

const FEATURES: Record<string, Feature> = {
  ...ISOLATION_FEATURES,
  ...GIT_FEATURES,
  ...FILE_FEATURES,
  ...DOCUMENT_FEATURES,
  ...CONTEXT_FEATURES,
  ...CODE_FEATURES,
  ...CHAT_FEATURES,
  ...SEARCH_FEATURES,
  ...PREVIEW_FEATURES,
  ...SIGN_IN_FEATURES,
};

await using browser = await chromium.launch(BROWSER_OPTIONS);

/** Returns the duration at each scale, by operation and then by interface. */
async function measureFeature(feature: Feature): Promise<Map<string, Map<InterfaceName, number[]>>> {
  const durations = new Map<string, Map<InterfaceName, number[]>>();
  for (const scale of SCALES) {
    const size = feature.usualSize * scale;
    await using testEnv = await createTestEnv();
    await using browserContext = await browser.newContext();
    using resources = new DisposableStack();
    await feature.prepare?.(testEnv, size, resources);
    const session = await startSession(testEnv, browserContext, (operation, interfaceName, durationMs) =>
      durations.getOrInsert(operation, new Map()).getOrInsert(interfaceName, []).push(durationMs),
    );
    await feature.run(session, size);
  }
  return durations;
}

function formatCell(durationsMs?: number[]): string {
  if (!durationsMs) return "";
  const ratio = (durationsMs.at(-1) ?? Number.NaN) / (durationsMs[0] ?? Number.NaN);
  return `${durationsMs.map(Math.round).join(", ")} (${ratio.toFixed(1)})`;
}

console.log(`Each cell has the milliseconds at ${SCALES.join(" and ")} times the usual size, and their ratio.\n`);
console.log(
  `| Name | Usual size | Operation | ${INTERFACES.join(" | ")} |\n|---|---|---|${"---:|".repeat(INTERFACES.length)}`,
);
for (const [name, feature] of selectByArguments(FEATURES))
  try {
    for (const [operation, durations] of await measureFeature(feature)) {
      const cells = INTERFACES.map((interfaceName) => formatCell(durations.get(interfaceName)));
      console.log(`| ${name} | ${feature.usualSize} ${feature.unit} | ${operation} | ${cells.join(" | ")} |`);
    }
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
  }

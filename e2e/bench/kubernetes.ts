// Measures isolated chats in pods, in the cluster that KUBECONFIG selects. Arguments select scenarios.
import { measureCapacity, measureDeletions } from "./kubernetes/concurrency.ts";
import { measureSteps, measureWarmStart } from "./kubernetes/latency.ts";
import { measureScaling } from "./kubernetes/scaling.ts";
import { selectByArguments } from "./options.ts";

const SCENARIOS = {
  start: measureWarmStart,
  steps: measureSteps,
  scaling: measureScaling,
  capacity: measureCapacity,
  deletions: measureDeletions,
};

const missedNames: string[] = [];
for (const [name, runScenario] of selectByArguments(SCENARIOS)) if (!(await runScenario())) missedNames.push(name);
if (missedNames.length) console.log(`A goal was missed: ${missedNames.join(", ")}`);
process.exit(missedNames.length ? 1 : 0);

// Prometheus metrics. They are read when scraped, or recorded once for each turn, so a step does no work for them. Every
// label value comes from a fixed set: none is a title, a path or a name.
import type { Store } from "@glassbox/store";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "@prometheus-io/client";
import type { AppEvents } from "./app-events.ts";
import type { TurnScheduler } from "./chats/turn-scheduler.ts";

const TURN_DURATION_BUCKETS = [1, 5, 15, 60, 300, 900, 3600];
/** `promtool` rejects the names of these default metrics. */
const MISNAMED_METRICS = [
  ...["handles", "requests", "resources"].map((name) => `nodejs_active_${name}_total`),
  ...["histogram", "summary"].map((type) => `nodejs_eventloop_utilization_${type}`),
];

interface MetricsDependencies {
  store: Pick<Store, "usage">;
  scheduler: Pick<TurnScheduler, "countTurns">;
  countClients(): number;
  /** Returns undefined unless runners are pods. */
  countPods(): Record<string, number> | undefined;
  events: AppEvents;
}

export function createMetrics({ store, scheduler, countClients, countPods, events }: MetricsDependencies): Registry {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  for (const name of MISNAMED_METRICS) registry.removeSingleMetric(name);

  function addStateGauge(name: string, help: string, countByState: () => Record<string, number> | undefined): void {
    new Gauge({
      name,
      help,
      registers,
      labelNames: ["state"],
      collect() {
        for (const [state, count] of Object.entries(countByState() ?? {})) this.set({ state }, count);
      },
    });
  }

  function addUsageCounter(name: string, help: string, field: "tokens" | "cost"): void {
    new Counter({
      name,
      help,
      registers,
      async collect() {
        const rows = await store.usage.listSince("");
        this.reset();
        this.inc(rows.reduce((sum, row) => sum + row[field], 0));
      },
    });
  }

  addStateGauge("glassbox_turns", "Unfinished turns.", scheduler.countTurns);
  addStateGauge("glassbox_runner_pods", "Runner pods of this server.", countPods);
  addUsageCounter("glassbox_model_tokens_total", "Input and output tokens of model requests.", "tokens");
  addUsageCounter("glassbox_model_cost_dollars_total", "Known or estimated cost of model requests.", "cost");
  new Gauge({
    name: "glassbox_clients",
    help: "Connected pages, editors and command lines.",
    registers,
    collect() {
      this.set(countClients());
    },
  });
  const turnDurations = new Histogram({
    name: "glassbox_turn_duration_seconds",
    help: "Duration of finished turns.",
    registers,
    labelNames: ["outcome"],
    buckets: TURN_DURATION_BUCKETS,
  });
  events.on("turnEnded", (outcome, durationMs) => turnDurations.observe({ outcome }, durationMs / 1000));
  return registry;
}

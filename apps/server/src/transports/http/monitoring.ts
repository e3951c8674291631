// Health probes and metrics. These precede the Host check, because a kubelet or Prometheus may use any address of the
// server: the probes reveal nothing, and the metrics need their own token, which no browser sends by itself.
import { AppError } from "@glassbox/protocol";
import type { Registry } from "@prometheus-io/client";
import { Router } from "express";
import { getBearerToken, matchesSecret } from "../../auth/tokens.ts";
import { sendError } from "./errors.ts";

export interface Monitoring {
  isReady(): boolean;
  /** Without it, `/metrics` does not exist. */
  metricsToken?: string;
  /** Called once, for the first authorized scrape. */
  loadMetrics(): Promise<Registry>;
}

export function createMonitoringRouter({ isReady, metricsToken, loadMetrics }: Monitoring): Router {
  let registryPromise: Promise<Registry> | undefined;
  return Router()
    .get("/livez", (_request, response) => void response.json({ ok: true }))
    .get("/readyz", (_request, response) => void response.status(isReady() ? 200 : 503).json({ ok: isReady() }))
    .get("/metrics", async (request, response, next) => {
      if (!metricsToken) return next();
      if (!matchesSecret(metricsToken, getBearerToken(request) ?? ""))
        return sendError(response, new AppError("metrics_token_required"), 401);
      registryPromise ??= loadMetrics();
      const registry = await registryPromise;
      response.set({ "content-type": registry.contentType, "cache-control": "no-store" }).end(await registry.metrics());
    });
}

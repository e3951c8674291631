// The routes of sign-in through OpenID Connect. The page calls them, so no cookie has to survive a cross-site redirect.
import { AppError, isAppError, type OidcStatus, toErrorInfo } from "@glassbox/protocol";
import { type ErrorRequestHandler, json, type Request, Router } from "express";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { z } from "zod";
import type { Credentials } from "../../auth/credentials.ts";
import type { OidcAccounts } from "../../auth/oidc/accounts.ts";
import { parseInput } from "../../commands/validation.ts";
import type { LogError } from "../../logger.ts";
import { STATUS_BY_CATEGORY } from "./errors.ts";

/** Each request can cause one to the provider. */
const REQUEST_LIMIT = { points: 120, duration: 60 };

const FinishBody = z.object({ query: z.string(), flowKey: z.string(), isLinking: z.boolean().optional() });

interface OidcRouterDependencies {
  oidc?: OidcAccounts;
  credentials: Pick<Credentials, "authenticate" | "startSession" | "getClientAddress">;
  logError: LogError;
}

/** The address check has already accepted this header. */
function getOrigin({ headers: { origin } }: Request): string {
  if (!origin) throw new AppError("request_origin_not_allowed");
  return origin;
}

export function createOidcRouter({ oidc, credentials, logError }: OidcRouterDependencies): Router {
  if (!oidc) return Router().get("/", (_request, response) => void response.json({} satisfies OidcStatus));
  const limiter = new RateLimiterMemory(REQUEST_LIMIT);

  /** Adds the error's code and parameters, from which the page translates it. */
  const sendErrorInfo: ErrorRequestHandler = (error, _request, response, next) => {
    if (!isAppError(error)) return next(error);
    logError(error, "sign in through OpenID Connect");
    response.status(STATUS_BY_CATEGORY[error.category]).json({ error: error.message, info: toErrorInfo(error) });
  };

  return Router()
    .get("/", async (request, response) => {
      const user = await credentials.authenticate(request);
      const status: OidcStatus = { provider: oidc.providerHost, account: user && (await oidc.findLabel(user.id)) };
      response.set("cache-control", "no-store").json(status);
    })
    .post(["/start", "/finish"], async (request, _response, next) => {
      const { consumedPoints } = await limiter.penalty(credentials.getClientAddress(request));
      next(consumedPoints > REQUEST_LIMIT.points ? new AppError("sign_in_rate_limited") : undefined);
    })
    .post("/start", async (request, response) => {
      response.json(await (await oidc.getProvider()).createAuthorizationRequest(getOrigin(request)));
    })
    .post("/finish", json({ limit: "16kb" }), async (request, response) => {
      const { query, flowKey, isLinking } = parseInput(FinishBody, request.body);
      const user = isLinking ? await credentials.authenticate(request) : undefined;
      if (isLinking && !user) throw new AppError("session_ended");
      const grant = await (await oidc.getProvider()).redeemCode(getOrigin(request), query, flowKey);
      if (user) await oidc.link(user, grant);
      else response.set("set-cookie", await credentials.startSession(request, await oidc.signIn(grant)));
      response.json({});
    })
    .use(sendErrorInfo);
}

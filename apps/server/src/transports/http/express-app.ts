import { AppError, MCP_CALLBACK_PATH, OIDC_CALLBACK_PATH, OIDC_PATH } from "@glassbox/protocol";
import cors from "cors";
import express, { type Express } from "express";
import { z } from "zod";
import type { AddressCheck } from "../../auth/addresses.ts";
import type { Credentials } from "../../auth/credentials.ts";
import type { OidcAccounts } from "../../auth/oidc/accounts.ts";
import type { Dispatch } from "../../commands/caller.ts";
import { installation } from "../../installation.ts";
import type { LogError } from "../../logger.ts";
import { setSecurityHeaders } from "../security-headers.ts";
import { createApiRouter } from "./api.ts";
import { createErrorHandler, sendError } from "./errors.ts";
import { createMonitoringRouter, type Monitoring } from "./monitoring.ts";
import { createOidcRouter } from "./oidc.ts";

const SignInBody = z.object({ key: z.string() });

interface ExpressAppDependencies {
  origins: string[];
  checkAddress: AddressCheck;
  credentials: Credentials;
  oidc?: OidcAccounts;
  monitoring: Monitoring;
  dispatch: Dispatch;
  logError: LogError;
}

export function createExpressApp(dependencies: ExpressAppDependencies): Express {
  const { origins, checkAddress, credentials, oidc, monitoring, dispatch, logError } = dependencies;
  const parseSmallJson = express.json({ limit: "1kb" });
  return express()
    .use(setSecurityHeaders)
    .use(createMonitoringRouter(monitoring))
    .use((request, _response, next) => next(checkAddress(request.headers)))
    .use(cors({ origin: origins, credentials: true }))
    .get("/health", (_request, response) => void response.json({ ok: true }))
    .post("/signin", parseSmallJson, async (request, response) => {
      const cookies = await credentials.signIn(request, SignInBody.safeParse(request.body).data?.key ?? "");
      if (cookies) response.set("set-cookie", cookies).status(204).end();
      else sendError(response, new AppError("sign_in_link_invalid"), 401);
    })
    .post("/signin/browser", async (request, response) => {
      const session = await credentials.exchangeCookie(request);
      if (session) response.set("set-cookie", session.cookies).json({ browserKey: session.browserKey });
      else response.status(204).end();
    })
    .post("/signout", parseSmallJson, async (request, response) => {
      const cookies = await credentials.signOut(request, request.body?.everywhere === true);
      response.set("set-cookie", cookies).status(204).end();
    })
    .use(OIDC_PATH, createOidcRouter({ oidc, credentials, logError }))
    .use("/api", createApiRouter(credentials, dispatch, logError))
    .get("/config.schema.json", (_request, response) =>
      response.sendFile("config.schema.json", { root: installation.web }),
    )
    .use("/assets", express.static(`${installation.web}/assets`, { immutable: true, maxAge: "1y" }))
    .get(["/", "/chats/:id", "/attempts/:id", MCP_CALLBACK_PATH, OIDC_CALLBACK_PATH], (_request, response) =>
      response.sendFile("index.html", { root: installation.web }),
    )
    .use(createErrorHandler(logError));
}

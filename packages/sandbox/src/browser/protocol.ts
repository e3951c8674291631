// The RPC between the host and a browser on a remote machine.
import { PageNote } from "@glassbox/protocol";
import type { HostRpc, TunnelRpc } from "@glassbox/runner-protocol";
import { z } from "zod";
import type { VisitRequest, VisitResult } from "./visit.ts";

export const RemoteVisitResult = z.object({
  url: z.string(),
  title: z.string(),
  snapshots: z.array(z.object({ after: z.int(), text: z.string() })),
  notes: z.array(PageNote),
  failedAction: z.object({ step: z.int(), reason: z.string() }).optional(),
  screenshot: z.base64().optional(),
  requestedUrls: z.array(z.string()),
}) satisfies z.ZodType<VisitResult>;

export interface BrowserRpc extends TunnelRpc {
  /** Must be the first call. Returns Chromium's version. */
  launchBrowser(): Promise<string>;
  /** The port of `request.proxy` is replaced by one whose connections are tunnelled to the host. */
  visitPage(visitId: number, request: VisitRequest): Promise<VisitResult>;
  cancelVisit(visitId: number): void;
}

export interface BrowserHostRpc extends Omit<HostRpc, "output"> {
  readUploadFiles(visitId: number, step: number): Promise<{ name: string; base64: string }[]>;
}

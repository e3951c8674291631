// The entry point of the script that runs in every previewed page, before the app's own scripts. It reports the page's
// problems to the Preview tab, and starts the element picker when the tab requests it.
import type { FrameMessage, FrameRequest } from "../frame-messages.ts";
import { watchProblems } from "./problems.ts";
import { recordReactElements } from "./react-elements.ts";

/** The preview proxy defines it. Only Glassbox's page knows it, so another site that frames the app receives nothing. */
declare const connectKey: string;

const INSPECTOR_URL = "/__glassbox/inspector.js";
const MAX_QUEUED_MESSAGES = 100;

const loadInspector = (): Promise<typeof import("./inspector.ts")> => import(/* @vite-ignore */ INSPECTOR_URL);

function startMonitor(): void {
  const reactElements = recordReactElements();
  const queuedMessages: FrameMessage[] = [];
  let parentOrigin: string | undefined;
  let picking: AbortController | undefined;

  function sendMessage(message: FrameMessage): void {
    if (parentOrigin) parent.postMessage(message, parentOrigin);
    else if (queuedMessages.length < MAX_QUEUED_MESSAGES) queuedMessages.push(message);
  }

  async function runPicker(signal: AbortSignal): Promise<void> {
    try {
      const { pickElement, describeElement } = await loadInspector();
      const element = await pickElement(signal);
      const message = element && { type: "picked" as const, element: await describeElement(element, reactElements) };
      if (!signal.aborted) sendMessage(message ?? { type: "pickCancelled" });
    } catch (error) {
      sendMessage({ type: "pickCancelled", reason: String(error) });
    }
  }

  addEventListener("message", (event: MessageEvent<FrameRequest | null>) => {
    if (event.source !== parent || event.data?.connectKey !== connectKey) return;
    event.stopImmediatePropagation();
    parentOrigin = event.origin;
    queuedMessages.splice(0).forEach(sendMessage);
    picking?.abort();
    picking = event.data.isPicking ? new AbortController() : undefined;
    if (picking) void runPicker(picking.signal);
  });

  watchProblems(sendMessage, async (stack) => (await loadInspector()).mapStack(stack));
  parent.postMessage({ type: "loaded" } satisfies FrameMessage, "*");
}

if (parent !== window) startMonitor();

import type { Preview, SandboxViolation } from "@glassbox/protocol";
import { type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import { FrameMessage, type FrameRequest, type PageProblem, type PickedElement } from "./frame-messages.ts";

const MAX_VIOLATIONS = 4;
const MAX_PROBLEMS = 20;
const MAX_PATH_LENGTH = 4000;

/** The state of the page in a preview's iframe. */
export interface Frame {
  ref: RefObject<HTMLIFrameElement | null>;
  origin: string;
  path: string;
  setPath(path: string): void;
  /** The hosts that the page's content security policy blocked. */
  violations: SandboxViolation[];
  clearViolations(): void;
  problems: PageProblem[];
  removeProblems(problems: PageProblem[]): void;
  isPicking: boolean;
  setPicking(isPicking: boolean): void;
  pickError?: string;
}

/** Tracks what the iframe of `preview` reports through `postMessage`. */
export function useFrame({ port, connectKey }: Preview, onPick: (element: PickedElement) => void): Frame {
  const origin = `${location.protocol}//${location.hostname}:${port}`;
  const ref = useRef<HTMLIFrameElement>(null);
  const [hosts, setHosts] = useState<string[]>([]);
  const [path, setPath] = useState("/");
  const [problems, setProblems] = useState<PageProblem[]>([]);
  const [{ isPicking, pickError }, setPickState] = useState<Pick<Frame, "isPicking" | "pickError">>({
    isPicking: false,
  });

  function sendRequest(request: Omit<FrameRequest, "connectKey">): void {
    ref.current?.contentWindow?.postMessage({ connectKey, ...request } satisfies FrameRequest, origin);
  }

  function addProblem(problem: PageProblem): void {
    setProblems((previous) =>
      previous.length >= MAX_PROBLEMS || previous.some(({ text }) => text === problem.text)
        ? previous
        : [...previous, problem],
    );
  }

  function handleFrameMessage(message: FrameMessage): void {
    if (message.type === "loaded") {
      setProblems([]);
      sendRequest({ isPicking });
    } else if (message.type === "updated") setProblems([]);
    else if (message.type === "problem") addProblem(message.problem);
    else if (isPicking) {
      setPickState({ isPicking: false, pickError: message.type === "picked" ? undefined : message.reason });
      if (message.type === "picked") onPick(message.element);
    }
  }

  const handleMessage = useEffectEvent(({ origin: senderOrigin, source, data }: MessageEvent): void => {
    if (senderOrigin !== origin || source !== ref.current?.contentWindow) return;
    if (typeof data?.path === "string") setPath(data.path.slice(0, MAX_PATH_LENGTH));
    const [, host, name = ""] = String(data?.blockedURI).match(/^(?:http|ws)s?:\/\/(([\w.-]+)(?::\d+)?)/) ?? [];
    if (host && ![location.hostname, "localhost", "127.0.0.1"].includes(name))
      setHosts((previousHosts) => [...new Set([...previousHosts, host])].slice(0, MAX_VIOLATIONS));
    const { data: message } = FrameMessage.safeParse(data);
    if (message) handleFrameMessage(message);
  });
  useEffect(() => {
    addEventListener("message", handleMessage);
    return () => removeEventListener("message", handleMessage);
  }, []);

  return {
    ...{ ref, origin, path, setPath, problems, isPicking, pickError },
    violations: hosts.map((value): SandboxViolation => ({ kind: "host", value })),
    clearViolations: () => setHosts([]),
    removeProblems: (removed) => setProblems((previous) => previous.filter((problem) => !removed.includes(problem))),
    setPicking(isEnabled) {
      setPickState({ isPicking: isEnabled });
      sendRequest({ isPicking: isEnabled });
      if (isEnabled) ref.current?.focus();
    },
  };
}

// The selectors that an editor shows for a session.
import type { SessionConfigOption, SessionModeState } from "@agentclientprotocol/sdk";
import type { ChatView, Mode, Settings } from "@glassbox/protocol";

/** The value that stands for a `modelId` of null. */
export const MAIN_MODEL_VALUE = "main";

const MODES: { id: Mode; name: string; description: string }[] = [
  { id: "auto", name: "Auto", description: "Changes and commands run automatically in the sandbox" },
  { id: "ask", name: "Ask", description: "You approve each change and command first" },
  { id: "plan", name: "Plan", description: "Read-only: the agent proposes a plan for you to approve" },
];

/** An editor shows either `modes` or `configOptions`, so both have the mode. */
export interface SessionOptions {
  modes: SessionModeState;
  configOptions: SessionConfigOption[];
}

export function buildSessionOptions(
  { mode, modelId }: Pick<ChatView, "mode" | "modelId">,
  models: Settings["models"],
): SessionOptions {
  const modeOptions = MODES.map(({ id, ...labels }) => ({ value: id, ...labels }));
  const modelOptions = [
    { value: MAIN_MODEL_VALUE, name: "Main model" },
    ...models.map(({ id, model }) => ({ value: id, name: model })),
  ];
  const currentModel = modelId ?? MAIN_MODEL_VALUE;
  return {
    modes: { currentModeId: mode, availableModes: MODES },
    configOptions: [
      { type: "select", id: "mode", category: "mode", name: "Mode", currentValue: mode, options: modeOptions },
      {
        type: "select",
        id: "model",
        category: "model",
        name: "Model",
        currentValue: currentModel,
        options: modelOptions,
      },
    ],
  };
}

// The messages between the Preview tab and the script in a previewed page. The app can forge any that the page sends.
import type { SourceLocation } from "@glassbox/protocol";
import * as z from "zod/mini";

export type { SourceLocation };

const PageProblem = z.object({ kind: z.enum(["error", "request"]), text: z.string().check(z.maxLength(3000)) });
export type PageProblem = z.infer<typeof PageProblem>;

const PickedElement = z.object({
  html: z.string().check(z.maxLength(4000)),
  /** Where the element is written, followed by where each enclosing component is used. The server validates them. */
  sources: z.array(z.custom<SourceLocation>()),
  /** A JPEG, and the text that it may show. */
  screenshot: z.optional(z.object({ base64: z.string(), text: z.string() })),
  viewportWidth: z.int(),
});
export type PickedElement = z.infer<typeof PickedElement>;

export const FrameMessage = z.discriminatedUnion("type", [
  z.object({ type: z.literal("loaded") }),
  /** A hot update is about to replace code, which makes the earlier problems obsolete. */
  z.object({ type: z.literal("updated") }),
  z.object({ type: z.literal("problem"), problem: PageProblem }),
  z.object({ type: z.literal("picked"), element: PickedElement }),
  /** `reason` is absent if the user cancelled. */
  z.object({ type: z.literal("pickCancelled"), reason: z.optional(z.string().check(z.maxLength(1000))) }),
]);
export type FrameMessage = z.infer<typeof FrameMessage>;

/** The tab sends this after each `loaded`, and whenever `isPicking` changes. */
export interface FrameRequest {
  connectKey: string;
  isPicking: boolean;
}

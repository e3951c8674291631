import { z } from "zod";
import { MAX_SCREENSHOT_TEXT_LENGTH } from "../limits.ts";
import { defineCommand } from "./definition.ts";
import { CHECKOUT_FIELDS } from "./fields.ts";

/** A server that runs in a workspace's sandbox. */
export interface Preview {
  sandboxPort: number;
  /** The host port that is proxied to `sandboxPort`. */
  port: number;
  title: string;
  /** Whether it serves HTML, as opposed to an API. */
  isPage: boolean;
  /** Proves to the previewed page that a message comes from Glassbox's page. */
  connectKey: string;
}

/** Where a previewed page says that one of its elements is written. */
const SourceLocation = z.object({
  component: z.string().max(200).optional(),
  path: z.string().max(4096).optional(),
  line: z.int().positive().optional(),
  /** The start of that line, which distinguishes files whose paths have the same end. */
  lineText: z.string().max(1000).optional(),
});
export type SourceLocation = z.infer<typeof SourceLocation>;

export interface ResolvedSource extends Pick<SourceLocation, "component" | "line"> {
  /** The files of the checkout that match equally well. Usually there is one. */
  paths: string[];
}

export const PREVIEWS_COMMANDS = {
  "previews.list": defineCommand(CHECKOUT_FIELDS).returns<Preview[]>(),
  /** Finds the files of a selected element. `showsSecret` is true if `screenshotText` contains a secret. */
  "previews.resolveElement": defineCommand({
    ...CHECKOUT_FIELDS,
    sources: z.array(SourceLocation).max(3),
    screenshotText: z.string().max(MAX_SCREENSHOT_TEXT_LENGTH),
  }).returns<{ sources: ResolvedSource[]; showsSecret: boolean }>(),
};

import { z } from "zod";

export const Role = z.enum(["viewer", "editor", "owner"]);
export type Role = z.infer<typeof Role>;

export interface User {
  id: string;
  name: string;
  role: Role;
  /** The ids of the workspaces that the user can access. Null means all, including those added later. */
  workspaces: string[] | null;
}

export interface TeamMember extends User {
  /** The user has accepted an invitation. */
  joined: boolean;
  /** The number of active sign-ins. */
  devices: number;
  /** The user has a sign-in link that is neither used nor expired. */
  hasUnusedLink: boolean;
  /** The label of the user's account at the identity provider. */
  account?: string;
}

/** One user's usage on one day. `unpriced` counts the requests with an unknown price. */
export interface DailyUsage {
  day: string;
  userId: string;
  name: string;
  tokens: number;
  cost: number;
  unpriced: number;
  /** The number of requests whose part of `cost` is an estimate. */
  estimated: number;
}

/** Who caused an event. A user's name is copied, so that a log is readable without the user table. */
export const Actor = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("person"), id: z.string(), name: z.string() }),
  z.object({ kind: z.literal("agent") }),
  z.object({ kind: z.literal("system") }),
]);
export type Actor = z.infer<typeof Actor>;

/** The HTTP header in which the page sends the key of its browser session. */
export const BROWSER_KEY_HEADER = "glassbox-browser-key";

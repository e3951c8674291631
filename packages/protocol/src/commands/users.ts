import { z } from "zod";
import { Role, type TeamMember } from "../users.ts";
import { defineCommand } from "./definition.ts";
import { Id, UserName } from "./fields.ts";

const access = { role: Role.exclude(["owner"]), workspaces: z.array(Id).max(1000).nullable().optional() };

export const USERS_COMMANDS = {
  "users.list": defineCommand({}).returns<TeamMember[]>(),
  /** The returned `name` has a numeric suffix if a user who has joined has the requested one. */
  "users.invite": defineCommand({ name: UserName, ...access }).returns<{ link: string; name: string }>(),
  "users.update": defineCommand({ userId: Id, ...access }).returns<null>(),
  /** Creates a new sign-in link for a user. */
  "users.link": defineCommand({ userId: Id }).returns<{ link: string; name: string }>(),
  /** Revokes all sessions, links and tokens of a user. */
  "users.signOut": defineCommand({ userId: Id }).returns<null>(),
  /** Removes the link between a user and their account at the identity provider. */
  "users.unlink": defineCommand({ userId: Id }).returns<null>(),
  "users.remove": defineCommand({ userId: Id }).returns<null>(),
};

import type { CommandType } from "@glassbox/protocol";
import type { UserService } from "../auth/users.ts";
import type { ChatTurns } from "../chats/turns.ts";
import { type CommandDefinitions, getAllFields } from "./definition.ts";

interface UsersCommandsDependencies {
  users: UserService;
  turns: Pick<ChatTurns, "stopUnauthorizedTurns">;
  /** Returns the origin at which teammates reach the server. Throws if no server is running. */
  getPublicOrigin(): string;
}

export function createUsersCommands({
  users,
  turns,
  getPublicOrigin,
}: UsersCommandsDependencies): CommandDefinitions<"users"> {
  async function getFieldsWithName(command: { type: CommandType; userId: string }): Promise<object> {
    return { ...getAllFields(command), name: (await users.find(command.userId))?.name };
  }

  return {
    "users.list": { role: "owner", handle: () => users.list() },
    "users.invite": {
      role: "owner",
      idempotency: "memory",
      getAuditFields: getAllFields,
      handle: ({ name, role, workspaces }) => users.invite(name, { role, workspaces }, getPublicOrigin()),
    },
    "users.update": {
      role: "owner",
      getAuditFields: getFieldsWithName,
      async handle({ userId, role, workspaces }, { actor }) {
        await users.updateAccess(userId, { role, workspaces });
        await turns.stopUnauthorizedTurns(actor);
      },
    },
    "users.link": {
      role: "owner",
      idempotency: "memory",
      getAuditFields: getFieldsWithName,
      handle: ({ userId }) => users.createInvitationLink(userId, getPublicOrigin()),
    },
    "users.signOut": {
      role: "owner",
      getAuditFields: getFieldsWithName,
      handle: ({ userId }) => users.signOut(userId),
    },
    "users.unlink": {
      role: "owner",
      getAuditFields: getFieldsWithName,
      handle: ({ userId }) => users.unlinkAccount(userId),
    },
    "users.remove": {
      role: "owner",
      idempotency: "memory",
      getAuditFields: getFieldsWithName,
      async handle({ userId }, { actor }) {
        await users.remove(userId);
        await turns.stopUnauthorizedTurns(actor);
      },
    },
  };
}

// The users of a home, with their sign-in links and tokens.
import { userInfo } from "node:os";
import {
  AppError,
  type CommandOf,
  findInvitedUser,
  findUserByName,
  getInvitationName,
  type TeamMember,
  type User,
  UserName,
} from "@glassbox/protocol";
import type { Store, UserRepository } from "@glassbox/store";
import { tryOrDefault } from "@glassbox/system";
import pLimit from "p-limit";
import type { AppEvents } from "../app-events.ts";
import type { WorkspaceService } from "../checkouts/workspace-service.ts";

const DAY_MS = 24 * 60 * 60_000;
export const SESSION_LIFETIME_MS = 90 * DAY_MS;
const INVITATION_LIFETIME_MS = 7 * DAY_MS;
const DEVICE_LINK_LIFETIME_MS = 10 * 60_000;
const BROWSER_LINK_LIFETIME_MS = 60_000;

type Access = Pick<CommandOf<"users.update">, "role" | "workspaces">;

interface SignInLink {
  name: string;
  link: string;
}

export interface UserService {
  list(): Promise<TeamMember[]>;
  find(userId: string): Promise<User | undefined>;
  getOwner(): Promise<User>;
  /** Adds a user, or reuses one of that name who has not joined yet, and returns their link. */
  invite(name: string, access: Access, origin: string): Promise<SignInLink>;
  /** Adds a user with the first valid name of `candidateNames`, and a numeric suffix if any user has it. */
  add(candidateNames: string[], access: Pick<User, "role" | "workspaces">): Promise<User>;
  rename(userId: string, name: string): Promise<void>;
  updateAccess(userId: string, access: Access): Promise<void>;
  signOut(userId: string): Promise<void>;
  remove(userId: string): Promise<void>;
  unlinkAccount(userId: string): Promise<void>;
  createInvitationLink(userId: string, origin: string): Promise<SignInLink>;
  createDeviceLink(user: User, origin: string): Promise<SignInLink>;
  /** Returns a short-lived, single-use link for the owner. It can be passed on a command line, which other users can read. */
  createBrowserLink(origin: string): Promise<string>;
  createToken(userId: string): Promise<string>;
}

interface UserServiceDependencies {
  repository: UserRepository;
  identities: Store["identities"];
  workspaces: Pick<WorkspaceService, "get">;
  events: AppEvents;
}

/** The key is in the fragment, which browsers do not send: it reaches no log, and no link preview consumes it. */
export const formatSignInLink = (origin: string, key: string): string => `${origin}/#key=${key}`;

/** Creates the owner if the home has none. */
export async function openUserService(dependencies: UserServiceDependencies): Promise<UserService> {
  const { repository, identities, workspaces, events } = dependencies;
  // userInfo() throws when the uid has no passwd entry, as in some containers.
  const ownerName = tryOrDefault(() => userInfo().username, "Owner");
  const owner = await repository.add(ownerName, "owner", "owner");
  /** Prevents two concurrent commands from taking the same name. */
  const nameMutex = pLimit(1);

  /** Throws for the owner, whose access cannot be changed. */
  async function getTeammate(userId: string): Promise<User> {
    const user = await repository.get(userId);
    if (!user) throw new AppError("user_not_found");
    if (user.role === "owner") throw new AppError("user_is_owner");
    return user;
  }

  async function assertWorkspacesExist(access: Access): Promise<void> {
    for (const workspaceId of access.workspaces ?? []) await workspaces.get(workspaceId);
  }

  async function updateUser(userId: string, fields: Partial<User>): Promise<void> {
    await repository.update(userId, fields);
    events.emit("access");
  }

  /** Revokes the user's unused links. */
  async function replaceLink({ id, name }: User, origin: string, lifetimeMs: number): Promise<SignInLink> {
    await repository.revokeCredentials(id, ["link"]);
    const key = await repository.issueCredential(id, "link", lifetimeMs);
    events.emit("overview");
    return { name, link: formatSignInLink(origin, key) };
  }

  /** Includes removed users, whose names still appear in logs and usage. */
  async function listNameHolders(): Promise<(User & { joined: true })[]> {
    const holders = [...(await repository.list()), ...(await repository.listRemoved())];
    return holders.map((holder) => ({ ...holder, joined: true }));
  }

  async function createInvitation(name: string, access: Access, origin: string): Promise<SignInLink> {
    await assertWorkspacesExist(access);
    // A user who has joined is never reused: the invitee would get that user's private chats.
    const users = await repository.list();
    const takenNames = await listNameHolders();
    const user =
      findInvitedUser(users, name) ?? (await repository.add(getInvitationName(takenNames, name), access.role));
    await updateUser(user.id, access);
    return replaceLink(user, origin, INVITATION_LIFETIME_MS);
  }

  async function addUser(candidateNames: string[], access: Pick<User, "role" | "workspaces">): Promise<User> {
    const name = candidateNames.map((candidate) => UserName.safeParse(candidate).data).find(Boolean) ?? "User";
    const user = await repository.add(getInvitationName(await listNameHolders(), name), access.role);
    await updateUser(user.id, access);
    return { ...user, ...access };
  }

  async function renameUser(userId: string, name: string): Promise<void> {
    const existing = findUserByName(await listNameHolders(), name);
    if (existing && existing.id !== userId) throw new AppError("user_name_taken");
    await updateUser(userId, { name });
  }

  return {
    find: (userId) => repository.get(userId),
    getOwner: async () => (await repository.get(owner.id)) ?? owner,
    invite: (name, access, origin) => nameMutex(createInvitation, name, access, origin),
    add: (candidateNames, access) => nameMutex(addUser, candidateNames, access),
    rename: (userId, name) => nameMutex(renameUser, userId, name),

    async list() {
      const labels = new Map((await identities.list()).map(({ userId, label }) => [userId, label]));
      return (await repository.list()).map((member) => ({ ...member, account: labels.get(member.id) }));
    },

    async unlinkAccount(userId) {
      await identities.delete(userId);
      events.emit("overview");
    },

    async updateAccess(userId, access) {
      await Promise.all([getTeammate(userId), assertWorkspacesExist(access)]);
      await updateUser(userId, access);
    },

    async signOut(userId) {
      await repository.revokeCredentials((await getTeammate(userId)).id);
      events.emit("access");
    },

    async remove(userId) {
      await repository.remove((await getTeammate(userId)).id);
      events.emit("access");
    },

    createInvitationLink: async (userId, origin) =>
      replaceLink(await getTeammate(userId), origin, INVITATION_LIFETIME_MS),
    createDeviceLink: (user, origin) => replaceLink(user, origin, DEVICE_LINK_LIFETIME_MS),
    createBrowserLink: async (origin) =>
      formatSignInLink(origin, await repository.issueCredential(owner.id, "link", BROWSER_LINK_LIFETIME_MS)),
    createToken: (userId) => repository.issueCredential(userId, "session", SESSION_LIFETIME_MS),
  };
}

// Maps a provider's accounts to users, and revokes a user's credentials once their account is no longer confirmed.
import { AppError, findUserByName, isAppError, type User } from "@glassbox/protocol";
import type { Identity, Store } from "@glassbox/store";
import pLimit from "p-limit";
import type { AppEvents } from "../../app-events.ts";
import type { Logger } from "../../logger.ts";
import type { OidcSettings } from "../../settings/oidc.ts";
import type { UserService } from "../users.ts";
import type { OidcGrant, OidcProvider } from "./provider.ts";
import { findRuleRole, type OidcAccount } from "./rules.ts";

const CONFIRMATION_INTERVAL_MS = 5 * 60_000;
const MAX_UNCONFIRMED_MS = 8 * 60 * 60_000;
const MAX_CONCURRENT_REFRESHES = 4;

/** Disposing of it stops the periodic confirmation. */
export interface OidcAccounts extends AsyncDisposable {
  providerHost: string;
  /** Loads the client library and the provider's metadata on the first call that succeeds. */
  getProvider(): Promise<OidcProvider>;
  /** Returns the user of the grant's account, and creates one if a rule admits the account. */
  signIn(grant: OidcGrant): Promise<User>;
  link(user: User, grant: OidcGrant): Promise<void>;
  findLabel(userId: string): Promise<string | undefined>;
}

interface OidcAccountsDependencies {
  settings: OidcSettings;
  store: Pick<Store, "identities" | "users">;
  users: Pick<UserService, "add">;
  /** Stops the turns of `userId`, or without it, those that their user may no longer start. */
  stopTurns(userId?: string): Promise<void>;
  events: AppEvents;
  logger: Logger;
}

export function startOidcAccounts(dependencies: OidcAccountsDependencies): OidcAccounts {
  const { settings, store, users, stopTurns, events, logger } = dependencies;
  const { issuer } = settings;
  /** Held while identities are read and then written, but never during a request to the provider. */
  const mutex = pLimit(1);
  const refreshLimit = pLimit(MAX_CONCURRENT_REFRESHES);
  let provider: OidcProvider | undefined;

  async function getProvider(): Promise<OidcProvider> {
    provider ??= await (await import("./provider.ts")).discoverProvider(settings);
    return provider;
  }

  const findIdentity = async (userId: string): Promise<Identity | undefined> =>
    (await store.identities.list()).find((identity) => identity.userId === userId);

  /** An account has several identities if its user was removed and invited again. At most one has a `user`. */
  async function listAccountUsers({ subject }: OidcAccount): Promise<{ identity: Identity; user?: User }[]> {
    const identities = (await store.identities.list()).filter(
      (row) => row.issuer === issuer && row.subject === subject,
    );
    return Array.fromAsync(identities, async (identity) => ({
      identity,
      user: await store.users.get(identity.userId),
    }));
  }

  function saveIdentity(
    identity: Pick<Identity, "userId" | "ruleRole">,
    { subject, label }: OidcAccount,
    refreshToken: string | null = null,
  ): Promise<void> {
    return store.identities.save({ ...identity, issuer, subject, label, refreshToken, confirmedAt: Date.now() });
  }

  async function revokeAccess(identity: Identity, reason: string): Promise<void> {
    await store.users.revokeCredentials(identity.userId);
    await store.identities.save({ ...identity, refreshToken: null, confirmedAt: null });
    logger.warn({ event: "oidc.revoked", userId: identity.userId, reason });
    events.emit("access");
    await stopTurns(identity.userId);
  }

  /** Returns false if the rule that admitted the account no longer matches. A role changes only when its rule does. */
  async function updateIdentity(
    identity: Identity,
    account: OidcAccount,
    { refreshToken }: OidcGrant,
  ): Promise<boolean> {
    const { userId } = identity;
    const ruleRole = identity.ruleRole && findRuleRole(settings, account);
    if (ruleRole === undefined) {
      if (identity.confirmedAt !== null) await revokeAccess(identity, "no matching rule");
      return false;
    }
    if (ruleRole && ruleRole !== identity.ruleRole) {
      await store.users.update(userId, { role: ruleRole });
      logger.info({ event: "oidc.roleChanged", userId, role: ruleRole });
      events.emit("access");
      await stopTurns();
    }
    await saveIdentity({ userId, ruleRole }, account, refreshToken ?? identity.refreshToken);
    return true;
  }

  /**
   * A user who was removed without a linked account is known only by name, so any new account may be theirs. One with
   * that name is refused, and any other gets no workspace until the owner assigns one.
   */
  async function admitAccount(account: OidcAccount, { refreshToken }: OidcGrant): Promise<User | undefined> {
    const ruleRole = findRuleRole(settings, account);
    const removedUsers = (await store.identities.listUnlinkedRemovedNames(issuer)).map((name) => ({ name }));
    if (!ruleRole || account.names.some((name) => findUserByName(removedUsers, name))) return undefined;
    const user = await users.add(
      account.names,
      removedUsers.length ? { role: "viewer", workspaces: [] } : { role: ruleRole, workspaces: null },
    );
    await saveIdentity({ userId: user.id, ruleRole }, account, refreshToken);
    logger.info({ event: "oidc.admitted", userId: user.id, subject: account.subject, role: user.role });
    return user;
  }

  async function resolveUser(account: OidcAccount, grant: OidcGrant): Promise<User | undefined> {
    const accountUsers = await listAccountUsers(account);
    if (!accountUsers.length) return admitAccount(account, grant);
    const identity = accountUsers.find(({ user }) => user)?.identity;
    return identity && (await updateIdentity(identity, account, grant)) ? store.users.get(identity.userId) : undefined;
  }

  async function linkAccount({ id: userId }: User, account: OidcAccount, { refreshToken }: OidcGrant): Promise<void> {
    const identity = await findIdentity(userId);
    if (identity?.issuer === issuer) throw new AppError("oidc_user_already_linked", { account: identity.label });
    if ((await listAccountUsers(account)).some(({ user }) => user))
      throw new AppError("oidc_account_in_use", { account: account.label });
    await saveIdentity({ userId, ruleRole: null }, account, refreshToken);
    logger.info({ event: "oidc.linked", userId, subject: account.subject });
    events.emit("overview");
  }

  async function confirmIdentity(identity: Identity): Promise<void> {
    const { userId, subject, refreshToken, confirmedAt } = identity;
    if (confirmedAt === null || !(await store.users.get(userId))) return;
    let grant: OidcGrant | undefined;
    let account: OidcAccount | undefined;
    let isRefused = false;
    try {
      if (refreshToken && identity.issuer === issuer)
        grant = await (await getProvider()).refreshGrant(subject, refreshToken);
      account = await grant?.loadAccount();
    } catch (error) {
      isRefused = isAppError(error, "oidc_provider_refused");
      logger.logError(error, "confirm an account");
    }
    await mutex(async () => {
      // The user has signed in again, or was unlinked, during the requests.
      if ((await findIdentity(userId))?.confirmedAt !== confirmedAt) return;
      if (grant && account) await updateIdentity(identity, account, grant);
      else if (isRefused) await revokeAccess(identity, "refused by the provider");
      else if (Date.now() + CONFIRMATION_INTERVAL_MS >= confirmedAt + MAX_UNCONFIRMED_MS)
        await revokeAccess(identity, "confirmation expired");
      else if (grant?.refreshToken) await store.identities.save({ ...identity, refreshToken: grant.refreshToken });
    });
  }

  let confirmation: Promise<unknown> | undefined;

  /** Runs do not overlap, because a provider revokes a grant whose refresh token is used twice. */
  function startConfirmation(): void {
    confirmation ??= store.identities
      .list()
      .then((identities) =>
        refreshLimit.map(identities, (identity) =>
          confirmIdentity(identity).catch((error: unknown) => logger.logError(error, "update an account")),
        ),
      )
      .catch((error: unknown) => logger.logError(error, "list accounts"))
      .finally(() => {
        confirmation = undefined;
      });
  }

  startConfirmation();
  const timer = setInterval(startConfirmation, settings.confirmationIntervalMs ?? CONFIRMATION_INTERVAL_MS).unref();

  return {
    providerHost: new URL(issuer).host,
    getProvider,

    async signIn(grant) {
      const account = await grant.loadAccount();
      const user = await mutex(resolveUser, account, grant);
      if (user) return user;
      logger.warn({ event: "oidc.denied", subject: account.subject });
      throw new AppError("oidc_account_not_allowed", { account: account.label });
    },

    link: async (user, grant) => mutex(linkAccount, user, await grant.loadAccount(), grant),

    async findLabel(userId) {
      const identity = await findIdentity(userId);
      return identity?.issuer === issuer ? identity.label : undefined;
    },

    async [Symbol.asyncDispose]() {
      clearInterval(timer);
      // A refresh token that the provider has just rotated must still be saved.
      await confirmation;
    },
  };
}

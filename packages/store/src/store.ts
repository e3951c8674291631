import { type ChatRepository, createChatRepository } from "./chats.ts";
import { openDatabase } from "./database.ts";
import { createIdentityRepository, type IdentityRepository } from "./identities.ts";
import { createImageRepository, type ImageRepository } from "./images.ts";
import { MIGRATIONS } from "./migrations.ts";
import { createSecretRepository, type SecretRepository } from "./secrets.ts";
import { createSettingsRepository, type SettingsRepository } from "./settings.ts";
import type { Tables } from "./tables.ts";
import { createTraceRepository, type TraceRepository } from "./traces.ts";
import { createUsageRepository, type UsageRepository } from "./usage.ts";
import { createUserRepository, type UserRepository } from "./users.ts";
import { createWorkspaceRepository, type WorkspaceRepository } from "./workspaces.ts";

/** The repositories of `glassbox.db`, which share one connection. */
export interface Store extends AsyncDisposable {
  chats: ChatRepository;
  identities: IdentityRepository;
  images: ImageRepository;
  secrets: SecretRepository;
  traces: TraceRepository;
  usage: UsageRepository;
  users: UserRepository;
  workspaces: WorkspaceRepository;
  settings: SettingsRepository;
}

export async function openStore(path: string): Promise<Store> {
  const db = await openDatabase<Tables>(path, { migrations: MIGRATIONS });
  return {
    chats: createChatRepository(db),
    identities: createIdentityRepository(db),
    images: createImageRepository(db),
    secrets: createSecretRepository(db),
    traces: createTraceRepository(db),
    usage: createUsageRepository(db),
    users: createUserRepository(db),
    workspaces: createWorkspaceRepository(db),
    settings: createSettingsRepository(db),
    [Symbol.asyncDispose]: () => db.destroy(),
  };
}

// The commands with which users read and edit a workspace's files. All require the editor role: an editor could have
// the agent read any file anyway, while a viewer sees only what a chat shows.
import { listEmptyDirectories, listTrash, moveToTrash, restoreFromTrash } from "@glassbox/checkpoints";
import { type Actor, AppError, type CheckoutRef, type EventOfType, type FileMatches } from "@glassbox/protocol";
import type { AppEvents } from "../app-events.ts";
import type { ChatLoader } from "../chats/loader.ts";
import type { Checkout } from "../checkouts/checkout.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import type { WorkspaceService } from "../checkouts/workspace-service.ts";
import type { LogError } from "../logger.ts";
import type { CommandDefinitions } from "./definition.ts";
import { createUploadParts } from "./upload-parts.ts";

const MAX_LISTED_FILES = 150_000;
const MAX_EMPTY_DIRECTORIES = 1000;

/** A change that is recorded under this step belongs to no chat, so no undo reverses it. */
export const USER_EDIT_STEP = { chatId: "", turnId: null, seq: 0 };

interface FilesCommandsDependencies {
  checkouts: Pick<CheckoutService, "openByRef" | "getCheckpoints" | "resolveId">;
  workspaces: Pick<WorkspaceService, "get">;
  loader: Pick<ChatLoader, "appendEvent">;
  events: AppEvents;
  logError: LogError;
}

type FileClient = Checkout["sandbox"]["client"];

/** The agent of `chatId` is informed of the edit. */
interface UserEdit extends CheckoutRef {
  actor: Actor;
  how: EventOfType<"files.given">["how"];
}

export function createFilesCommands(dependencies: FilesCommandsDependencies): CommandDefinitions<"files"> {
  const { checkouts, workspaces, loader, events, logError } = dependencies;
  const uploadParts = createUploadParts();

  const openClient = async (ref: CheckoutRef): Promise<FileClient> => (await checkouts.openByRef(ref)).sandbox.client;

  async function reportUserEdit({ chatId, actor, how }: UserEdit, paths: string[]): Promise<void> {
    events.emit("queries");
    if (!chatId || !paths.length) return;
    // The files are already written, so the command succeeds even if the chat cannot be updated.
    await loader
      .appendEvent(chatId, { type: "files.given", how, paths }, actor)
      .catch((error: unknown) => logError(error, "report a user's edit to a chat"));
  }

  /**
   * Runs `writeFiles`, which adds the path of each file that it writes to `paths`. The checkpoint keeps those files from
   * being attributed to a command that runs at the same time. Files written before a failure are still recorded.
   */
  async function applyUserEdit<Result>(
    edit: UserEdit,
    writeFiles: (client: FileClient, paths: string[]) => Promise<Result>,
  ): Promise<Result> {
    const { sandbox, checkpoints } = await checkouts.openByRef(edit);
    const paths: string[] = [];
    const { result } = await checkpoints.runWithCheckpoint(USER_EDIT_STEP, "tool", async () => {
      const [outcome] = await Promise.allSettled([writeFiles(sandbox.client, paths)]);
      return { paths, outcome };
    });
    await reportUserEdit(edit, paths);
    if (result.outcome.status === "rejected") throw result.outcome.reason;
    return result.outcome.value;
  }

  return {
    "files.list": {
      role: "editor",
      handle: async (ref) => (await openClient(ref)).listFiles({ limit: MAX_LISTED_FILES }),
    },
    "files.tree": {
      role: "editor",
      async handle({ includeIgnored = false, openDirectories, ...ref }) {
        const { sandbox, checkpoints } = await checkouts.openByRef(ref);
        const emptyDirectories = listEmptyDirectories(await checkpoints.getSnapshot()).slice(0, MAX_EMPTY_DIRECTORIES);
        return sandbox.client.listTreeFiles({ includeIgnored, openDirectories, emptyDirectories });
      },
    },
    "files.find": {
      role: "editor",
      handle: async ({ query, scope, limit, ...ref }, { signal }) =>
        (await openClient(ref)).findFiles({ query, scope, limit }, { signal }),
    },
    "files.search": {
      role: "editor",
      async handle({ text, includeIgnored = false, ...ref }, { signal }) {
        const { files, more } = await (await openClient(ref)).findText({ text, includeIgnored }, { signal });
        // A match inside a masked secret would confirm a guess at it. A long match can be truncated.
        const isVisible = (match: FileMatches["hits"][number]): boolean =>
          text.toLowerCase().startsWith(match.text.slice(match.start, match.end).toLowerCase());
        const visibleFiles = files.map((file) => ({ ...file, hits: file.hits.filter(isVisible) }));
        return { files: visibleFiles.filter(({ hits }) => hits.length), more };
      },
    },
    "files.revision": {
      role: "editor",
      async handle(ref) {
        const checkpoints = await checkouts.getCheckpoints(await checkouts.resolveId(ref));
        return (await checkpoints.sync()).getRevision();
      },
    },
    "files.open": {
      role: "editor",
      handle: async ({ path, encoding, ...ref }) => (await openClient(ref)).openText({ path, encoding }),
    },
    "files.read": {
      role: "editor",
      async handle({ path, offset, ...ref }) {
        const file = await (await openClient(ref)).readFile({ path, offset });
        if (file.kind === "image") return { mediaType: `image/${file.type}`, base64: file.base64 };
        const { firstLine, lines, more } = file;
        return { text: lines.join("\n"), firstLine, nextLine: more ? firstLine + lines.length : null };
      },
    },
    "files.save": {
      role: "editor",
      idempotency: "memory",
      handle: ({ workspaceId, chatId, path, content, version, encoding, format }, { actor }) =>
        applyUserEdit({ workspaceId, chatId, actor, how: "edited" }, async (client, paths) => {
          const [file] = (await client.saveText({ path, content, version, encoding, format })).files;
          paths.push(file?.path ?? path);
          return { version: file?.version ?? "" };
        }),
    },
    "files.stage": { role: "editor", handle: ({ base64 }) => uploadParts.stagePart(base64) },
    "files.upload": {
      role: "editor",
      idempotency: "memory",
      handle: ({ workspaceId, chatId, files }, { actor }) =>
        applyUserEdit({ workspaceId, chatId, actor, how: "uploaded" }, async (client, paths) => {
          for await (const path of uploadParts.addFiles(client, files)) paths.push(path);
          return paths;
        }),
    },
    "files.create": {
      role: "editor",
      idempotency: "memory",
      handle: ({ workspaceId, chatId, path }, { actor }) =>
        applyUserEdit({ workspaceId, chatId, actor, how: "created" }, async (client, paths) => {
          const entry = await client.createEntry({ path });
          paths.push(entry.path);
          return entry.path;
        }),
    },
    "files.rename": {
      role: "editor",
      idempotency: "memory",
      handle: ({ workspaceId, chatId, path, newPath }, { actor }) =>
        applyUserEdit({ workspaceId, chatId, actor, how: "renamed" }, async (client, paths) => {
          const move = await client.renameEntry({ from: path, to: newPath });
          paths.push(move.from, move.to);
          return move.to;
        }),
    },
    "files.delete": {
      role: "editor",
      idempotency: "memory",
      async handle({ workspaceId, chatId, path: requestedPath, allowLoss }, { actor }) {
        const { sandbox, checkpoints } = await checkouts.openByRef({ workspaceId, chatId });
        const { path } = await sandbox.client.deleteEntry({ path: requestedPath }, { dryRun: true });
        await moveToTrash(checkpoints, { path, allowLoss }, () => sandbox.client.deleteEntry({ path }));
        await reportUserEdit({ workspaceId, chatId, actor, how: "deleted" }, [path]);
      },
    },
    "files.trash": {
      role: "editor",
      handle: async (ref) => listTrash((await checkouts.openByRef(ref)).checkpoints),
    },
    "files.restore": {
      role: "editor",
      idempotency: "memory",
      async handle({ workspaceId, chatId, itemId }, { actor }) {
        const path = await restoreFromTrash((await checkouts.openByRef({ workspaceId, chatId })).checkpoints, itemId);
        await reportUserEdit({ workspaceId, chatId, actor, how: "restored" }, [path]);
      },
    },
    "files.zipOmissions": {
      role: "editor",
      handle: async (ref) => (await import("../checkouts/zip.ts")).listZipOmissions(await openClient(ref)),
    },
    "files.zip": {
      role: "editor",
      async handle({ type, ...ref }, { sendFile }) {
        if (!sendFile) throw new AppError("http_required", { command: type });
        const { createZipStream } = await import("../checkouts/zip.ts");
        const { name } = await workspaces.get(ref.workspaceId);
        await sendFile(`${name}.zip`, await createZipStream(await openClient(ref)));
      },
    },
  };
}

import {
  AppError,
  type BranchSummary,
  type CheckoutRef,
  type CommandOf,
  type CommandResults,
  formatGitCommand,
  type GitStatus,
  getCheckoutId,
  type MessageReceipt,
  type PushTarget,
  stripTerminalCodes,
} from "@glassbox/protocol";
import type { CommandResult, RemoteOperation } from "@glassbox/runner-protocol";
import type { ChatRepository, StoredChat } from "@glassbox/store";
import type { Checkout } from "../checkouts/checkout.ts";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import { maskGitActivity } from "./git-activity.ts";
import type { ChatLoader } from "./loader.ts";
import type { TurnScheduler } from "./turn-scheduler.ts";
import type { ChatTurns, Initiator } from "./turns.ts";

/** Reads, switches and pushes the branch of a chat's checkout. */
export interface ChatBranches {
  getStatus(ref: CheckoutRef): Promise<GitStatus | null>;
  list(ref: CheckoutRef): Promise<BranchSummary[]>;
  switchBranch(command: CommandOf<"git.switch">, initiator: Initiator): Promise<MessageReceipt>;
  describePush(command: CommandOf<"git.describePush">): Promise<CommandResults["git.describePush"]>;
  /** Uses the owner's credentials, so the caller must have checked that `initiator` is the owner. */
  push(command: Omit<CommandOf<"git.push">, "type">, initiator: Initiator): Promise<CommandResults["git.push"]>;
}

interface ChatBranchesDependencies {
  repository: Pick<ChatRepository, "get">;
  loader: Pick<ChatLoader, "open" | "openForWrite" | "appendEvent">;
  scheduler: Pick<TurnScheduler, "runExclusive" | "getTurnStarters">;
  checkouts: Pick<CheckoutService, "openByRef" | "open">;
  turns: Pick<ChatTurns, "sendMessage">;
}

const getOutput = ({ head, tail }: CommandResult): string => stripTerminalCodes(head + tail).trim();

async function planPush(
  { sandbox }: Checkout,
  requestedRemote: string | undefined,
): Promise<{ target: PushTarget; operation: RemoteOperation }> {
  const status = await sandbox.refs.getStatus();
  if (!status) throw new AppError("git_commit_without_repository");
  const { branch, commit, remotes, tracksSameName } = status;
  if (!branch) throw new AppError("git_detached_head");
  if (!commit) throw new AppError("git_push_without_commit", { branch });
  const remote = requestedRemote ?? (await sandbox.refs.getPushRemote(branch)) ?? remotes[0] ?? "origin";
  if (!remotes.includes(remote)) throw new AppError("git_remote_not_found", { remote });
  // An upstream with another name, such as origin/main, is where the branch started, and must not receive its commits.
  const refspecs = [`refs/heads/${branch}:refs/heads/${branch}`];
  const flags = tracksSameName ? [] : ["--set-upstream"];
  return {
    target: { remote, branch },
    operation: { action: "push", cwd: ".", remote, refspecs, flags, mergeFlags: [] },
  };
}

export function createChatBranches(dependencies: ChatBranchesDependencies): ChatBranches {
  const { repository, loader, scheduler, checkouts, turns } = dependencies;

  async function assertCheckoutIdle(chat: StoredChat): Promise<void> {
    const runningChats = await Array.fromAsync(scheduler.getTurnStarters().keys(), (id) => repository.get(id));
    if (runningChats.some((other) => other && other.id !== chat.id && getCheckoutId(other) === getCheckoutId(chat)))
      throw new AppError("git_checkout_busy");
  }

  return {
    async getStatus(ref) {
      const { sandbox, origin } = await checkouts.openByRef(ref);
      const status = await sandbox.refs.getStatus(origin?.baseBranch);
      if (!status) return null;
      const { branch, commit, remotes, upstream, base } = status;
      return { branch, commit, remotes, upstream, base };
    },

    list: async (ref) => (await checkouts.openByRef(ref)).sandbox.refs.listBranches(),

    async switchBranch({ chatId, branch, create, remote }, initiator) {
      const { chat } = await loader.openForWrite(chatId);
      const { sandbox } = await checkouts.open(getCheckoutId(chat));
      if (!(await sandbox.refs.isValidBranchName(branch))) throw new AppError("git_branch_name_invalid", { branch });
      await assertCheckoutIdle(chat);
      const startPoint = remote ? [`refs/remotes/${remote}/${branch}`] : [];
      const text = formatGitCommand(["switch", ...(create || remote ? ["-c"] : []), branch, ...startPoint]);
      return turns.sendMessage({ type: "chat.send", chatId, text, run: true }, initiator);
    },

    async describePush({ chatId, remote }) {
      const checkout = await checkouts.open(getCheckoutId((await loader.open(chatId)).chat));
      const { target, operation } = await planPush(checkout, remote);
      return { ...target, destination: await checkout.sandbox.client.describeRemoteOperation(operation) };
    },

    async push({ chatId, remote, branch, approvedDestination }, { actor }) {
      const { chat } = await loader.openForWrite(chatId);
      return scheduler.runExclusive(chatId, async () => {
        const checkout = await checkouts.open(getCheckoutId(chat));
        const { target, operation } = await planPush(checkout, remote);
        if (branch && branch !== target.branch) throw new AppError("git_branch_changed", { expected: branch });
        const result = await checkout.sandbox.client.runRemoteOperation(
          { ...operation, approvedDescription: approvedDestination, allowUnsandboxed: true },
          { requestHostAccess: async () => false },
        );
        const output = getOutput(result);
        if (result.exitCode !== 0) throw new AppError("git_command_failed", { subcommand: "push", output });
        const pushes = [`${target.remote}/${target.branch}`];
        const activity = await maskGitActivity(checkout, {
          branch: target.branch,
          commits: [],
          commitCount: 0,
          pushes,
        });
        await loader.appendEvent(chatId, { type: "git.finished", ...activity }, actor);
        return { ...target, output };
      });
    },
  };
}

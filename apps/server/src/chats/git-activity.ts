// Reports the branch, commits and pushes of a turn, from git and the turn's steps, and never from the model's text.
import type { ChangeRecord } from "@glassbox/checkpoints";
import { parseRemoteOperation } from "@glassbox/git";
import type { CommitSummary, GitActivity, StoredEvent } from "@glassbox/protocol";
import type { Checkout } from "../checkouts/checkout.ts";
import { type FinishedGitCall, listGitCalls } from "./git-calls.ts";

const MAX_LISTED_COMMITS = 10;
const MAX_SUBJECT_LENGTH = 200;
/** Captures the remote branch in a line of `git push` that reports a created or an updated ref. */
const PUSHED_REF_LINE = /^ ?[ +*] (?:\[new [a-z]+\]|[\da-f]+\.{2,3}[\da-f]+) +\S+ -> (\S+)/gm;

export async function maskGitActivity({ sandbox }: Checkout, activity: GitActivity): Promise<GitActivity> {
  const { branch = "", commits, pushes } = activity;
  const [maskedBranch, ...texts] = await sandbox.client.maskTexts({
    texts: [branch, ...commits.map(({ subject }) => subject), ...pushes],
  });
  return {
    ...activity,
    branch: maskedBranch || undefined,
    commits: commits.map(({ id }, index) => ({
      id,
      subject: (texts[index] ?? "").slice(0, MAX_SUBJECT_LENGTH).toWellFormed(),
    })),
    pushes: texts.slice(commits.length),
  };
}

async function listPushDestinations({ sandbox }: Checkout, call: FinishedGitCall, branch = ""): Promise<string[]> {
  const operation = call.exitCode === 0 && call.args[0] === "push" && parseRemoteOperation(call.args, call.cwd);
  if (!operation || operation.flags.some((flag) => /^(--(dry-run|delete)$|-\w*[nd])/.test(flag))) return [];
  const remote = operation.remote ?? (await sandbox.refs.getPushRemote(branch)) ?? "origin";
  const destinations = Array.from(call.output.matchAll(PUSHED_REF_LINE), ([, name]) => `${remote}/${name}`);
  // With --quiet, git names no ref.
  return destinations.length || !operation.flags.some((flag) => /^(--quiet$|-\w*q)/.test(flag))
    ? destinations
    : [remote];
}

/** Returns the commits that the steps of `records` created since `startedAt`, newest first. */
async function listCreatedCommits(
  { sandbox }: Checkout,
  records: ChangeRecord[],
  startedAt: number,
): Promise<CommitSummary[]> {
  const findHead = ({ heads = [] }: ChangeRecord): string | undefined => new Map(heads).get("")?.commit;
  const ranges = records.flatMap(({ headMoves = [] }) =>
    headMoves.flatMap(({ directory, isOwn, before, after }) =>
      // A switch creates no commit.
      !directory && isOwn && before.ref === after.ref ? [[after.commit, `^${before.commit}`]] : [],
    ),
  );
  // A first commit is no move of HEAD, which did not exist before it.
  if (records[0] && !findHead(records[0])) ranges.unshift([records.map(findHead).find(Boolean) ?? "HEAD"]);
  // The age excludes the commits that a pull or a fast-forward brought in.
  const options = [`--max-age=${Math.floor(startedAt / 1000)}`, "--first-parent"];
  const commitLists = await Array.fromAsync(ranges, (range) => sandbox.refs.listCommits([...options, ...range]));
  return [
    ...new Map(commitLists.toReversed().flatMap((commits) => commits.map((commit) => [commit.id, commit]))).values(),
  ];
}

/** Summarizes the turn whose `events` begin with its `run.started`. Returns undefined without a repository. */
export async function summarizeGitActivity(
  checkout: Checkout,
  events: readonly StoredEvent[],
): Promise<GitActivity | undefined> {
  const [start] = events;
  const calls = listGitCalls(events);
  const branch = await checkout.sandbox.refs.getBranch();
  if (!start || (!branch && !(await checkout.sandbox.refs.getHeadCommit()))) return undefined;
  const records = calls.length ? await checkout.checkpoints.listRecords(start.chatId) : [];
  const turnRecords = records.filter(({ turnId }) => turnId === start.turnId);
  const commits = await listCreatedCommits(checkout, turnRecords, start.at);
  const pushes = await Array.fromAsync(calls, (call) => listPushDestinations(checkout, call, branch));
  return maskGitActivity(checkout, {
    branch,
    commits: commits.slice(0, MAX_LISTED_COMMITS).toReversed(),
    commitCount: commits.length,
    pushes: [...new Set(pushes.flat())],
  });
}

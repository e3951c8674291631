// Collects the facts about a checkout for which a model would otherwise spend its first requests.
import type { RpcResult } from "@glassbox/runner-protocol";
import { findUninstalledProjects } from "../projects/packages.ts";
import type { GitFactsReader } from "./git-facts.ts";

export async function describeEnvironment(
  root: string,
  readGitFacts: GitFactsReader,
): Promise<RpcResult<"describeEnvironment">> {
  const [git, uninstalledDirectories] = await Promise.all([readGitFacts(), findUninstalledProjects(root)]);
  return { platform: `${process.platform} ${process.arch}`, git, uninstalledDirectories };
}

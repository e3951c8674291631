import type { RpcResult, SandboxClient } from "@glassbox/runner-protocol";
import { BUILT_IN_SKILLS } from "./built-in-skills.ts";

type Skill = RpcResult<"listSkills">[number] & { isBuiltIn?: boolean };

/** Returns the workspace's skills, followed by the built-in skills that they do not override. */
export async function listSkills(
  workspace: Pick<SandboxClient, "listSkills">,
  invokedNames?: string[],
): Promise<Skill[]> {
  const workspaceSkills = await workspace.listSkills({ invokedNames });
  const builtInSkills = BUILT_IN_SKILLS.filter(({ name }) => !workspaceSkills.some((skill) => skill.name === name));
  return [
    ...workspaceSkills,
    ...builtInSkills.map((skill) => ({ ...skill, path: "", isUserOnly: true, isBuiltIn: true })),
  ];
}

import { AppError, type CommandOf, type CommandResults, findInvitedUser, type TeamMember } from "@glassbox/protocol";
import { isLoopbackHost } from "@glassbox/system";
import { expandHomePath } from "../home-path.ts";
import { type Client, openClient } from "./client.ts";
import { renderQrCode } from "./qr-code.ts";
import { findWorkspaceId } from "./workspaces.ts";

interface InviteFlags extends Pick<CommandOf<"users.invite">, "name" | "role"> {
  workspace?: string[];
}

/** Only the link goes to standard output, so that a script can capture it. */
function printLink({ link, name }: CommandResults["users.link"], lifetime = "7 days"): void {
  console.log(link);
  const isLocal = isLoopbackHost(new URL(link).hostname);
  if (!isLocal && process.stderr.isTTY) console.error(renderQrCode(link, true));
  const localNote = isLocal ? " It opens only on this machine; start Glassbox with --lan to share it." : "";
  console.error(`The link signs ${name} in once, within ${lifetime}.${localNote}`);
}

async function getWorkspaceId(client: Client, path: string): Promise<string> {
  const workspaceId = await findWorkspaceId(client, expandHomePath(path));
  if (!workspaceId) throw new AppError("workspace_path_unknown", { path });
  return workspaceId;
}

function printReplacedLinkNotice(user: TeamMember | undefined): void {
  if (user?.hasUnusedLink) console.error(`It replaces the earlier link for ${user.name}, which no longer works.`);
}

async function getUser(client: Client, name: string): Promise<TeamMember> {
  const user = (await client.send({ type: "users.list" })).find((candidate) => candidate.name === name);
  if (!user) throw new AppError("user_name_not_found", { name });
  return user;
}

export async function printInvitation({ name, role, workspace: paths }: InviteFlags): Promise<void> {
  await using client = await openClient();
  const workspaces = paths && (await Promise.all(paths.map((path) => getWorkspaceId(client, path))));
  const invitedUser = findInvitedUser(await client.send({ type: "users.list" }), name);
  printLink(await client.send({ type: "users.invite", name, role, workspaces }));
  printReplacedLinkNotice(invitedUser);
}

export async function printOwnerLink(): Promise<void> {
  await using client = await openClient();
  printLink({ ...(await client.send({ type: "me.link" })), name: "you" }, "10 minutes");
}

/** `remove` and `link` are user names. With neither, the users are listed. */
export async function runPeopleCommand({ remove, link }: { remove?: string; link?: string }): Promise<void> {
  await using client = await openClient();
  if (remove !== undefined) {
    await client.send({ type: "users.remove", userId: (await getUser(client, remove)).id });
    console.log(`Removed ${remove}, and ended their sessions.`);
  } else if (link !== undefined) {
    const user = await getUser(client, link);
    printLink(await client.send({ type: "users.link", userId: user.id }));
    printReplacedLinkNotice(user);
  } else {
    for (const { name, role, joined, devices } of await client.send({ type: "users.list" }))
      console.log([name, role, joined ? `sign-ins: ${devices}` : "invited"].join("\t"));
  }
}

export async function printUsage({ days }: { days: number }): Promise<void> {
  await using client = await openClient();
  console.log("day\tperson\ttokens\tdollars\trequests with no price\trequests with an estimated cost");
  for (const { day, name, tokens, cost, unpriced, estimated } of await client.send({ type: "usage.list", days }))
    console.log([day, name, tokens, unpriced && !cost ? "unknown" : cost.toFixed(4), unpriced, estimated].join("\t"));
}

// The command line's grammar. Each action imports its own module, so that a command loads only the code that it uses.
import { MAX_ATTEMPT_COUNT, SandboxGrantKind } from "@glassbox/protocol";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import packageJson from "../../../../package.json" with { type: "json" };

const DEFAULT_PORT = 4700;
const JSON_HELP = "print each event as one line of JSON";

function createIntegerParser(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    const range = max < Number.MAX_SAFE_INTEGER ? `from ${min} to ${max}` : `of at least ${min}`;
    throw new InvalidArgumentError(`Expected an integer ${range}.`);
  };
}

async function setExitCode(exitCode: Promise<number>): Promise<void> {
  process.exitCode = await exitCode;
}

function addChatCommands(program: Command): void {
  const modeHelp = "ask denies every change and command; plan allows only read-only commands (default: auto)";
  program
    .command("run")
    .description("run one turn without a browser")
    .argument("<prompt...>")
    .option("--workspace <directory>", "the workspace (default: the current directory)")
    .option("--chat <id>", "continue this chat")
    .addOption(new Option("--mode <mode>", modeHelp).choices(["auto", "ask", "plan"]))
    .option("--model <name>", "a model from the settings (default: the chat's, or the main model)")
    .option("--max-steps <number>", "the maximum number of model requests", createIntegerParser(1))
    .option("--token-budget <number>", "the maximum total of input and output tokens", createIntegerParser(1))
    .option("--context-window <number>", "the maximum number of tokens in one request", createIntegerParser(1))
    .option("--isolated", "start the chat in its own checkout")
    .option("--branch <name>", "start the isolated chat from this branch (default: the workspace as it is now)")
    .addOption(
      new Option("--attempts <number>", "compare this many isolated chats; --model then takes a comma-separated list")
        .argParser(createIntegerParser(1, MAX_ATTEMPT_COUNT))
        .conflicts("chat"),
    )
    .option("--private", "hide the chat from teammates")
    .option("--json", JSON_HELP)
    .action(async (prompt, flags) => setExitCode((await import("./run.ts")).runPrompt(prompt.join(" "), flags)));

  program
    .command("acp")
    .description("be an editor's agent, through the Agent Client Protocol on standard input and output")
    .option("--port <number>", "the page's port, if no server is running", createIntegerParser(0, 65_535), DEFAULT_PORT)
    .addOption(new Option("--detached").hideHelp())
    .action(async ({ port, detached }) =>
      detached
        ? (await import("./acp.ts")).runEditorAgent(port)
        : setExitCode((await import("./acp-relay.ts")).relayToDetachedAgent()),
    );

  program
    .command("continue")
    .description("continue a chat whose turn failed or reached a usage limit")
    .requiredOption("--chat <id>")
    .option("--json", JSON_HELP)
    .action(async (flags) => setExitCode((await import("./run.ts")).continueChat(flags)));

  program
    .command("attempts")
    .description("compare a chat with the other attempts of its group")
    .requiredOption("--chat <id>")
    .option("--json", "print the comparison as JSON")
    .action(async (flags) => (await import("./attempts.ts")).printAttempts(flags));

  program
    .command("chats")
    .description("list the chats with their ids, the most recent first")
    .action(async () => (await import("./chats.ts")).printChats());

  for (const [name, description] of [
    ["undo", "reverse the file changes of a chat's last turn that has not been undone"],
    ["redo", "reverse the last undo"],
  ] as const) {
    program
      .command(name)
      .description(description)
      .requiredOption("--chat <id>")
      .option("--overwrite", "instead, restore the files that the last undo or redo skipped")
      .action(async (flags) => setExitCode((await import("./restore.ts")).restoreChat(name, flags)));
  }

  program
    .command("merge")
    .description("apply an isolated chat's changes to its workspace; on a conflict, change nothing and exit with 3")
    .requiredOption("--chat <id>")
    .option("--dry-run", "list the changes or the conflicts, and change nothing")
    .option("--check", "first run the project's checks on the merged result, and exit with 4 if one fails")
    .addOption(new Option("--resolve", "have the agent resolve any conflicts first").conflicts("dryRun"))
    .addOption(
      new Option("--discard-others", "then delete the other attempts of the chat's group").conflicts([
        "dryRun",
        "undo",
      ]),
    )
    .addOption(new Option("--undo", "reverse the last merge").conflicts(["dryRun", "check", "resolve"]))
    .action(async (flags) => setExitCode((await import("./merge.ts")).mergeChat(flags)));

  program
    .command("export")
    .description("print a chat as JSON, which can be replayed, or as Markdown")
    .addOption(new Option("--format <format>").choices(["json", "md"]).default("json"))
    .requiredOption("--chat <id>")
    .action(async (flags) => (await import("./recordings.ts")).exportChat(flags));

  program
    .command("replay")
    .description("replay an exported chat, running its tools in a scratch workspace")
    .argument("[file]", "the exported chat (default: the tour)")
    .option("--json", JSON_HELP)
    .action(async (file, flags) => setExitCode((await import("./recordings.ts")).replayChat(file, flags)));
}

function addGrantCommands(program: Command): void {
  for (const [name, type, kindArgument, description] of [
    ["allow", "grants.add", "[kind]", "add a grant to a workspace's sandbox, or with no arguments list its grants"],
    ["revoke", "grants.revoke", "<kind>", "remove a grant"],
  ] as const) {
    program
      .command(name)
      .description(description)
      .addArgument(new Argument(kindArgument, "what the grant allows").choices(SandboxGrantKind.options))
      .argument("[value]")
      .option("--workspace <directory>", "the workspace (default: the current directory)")
      .action(async (kind, value, { workspace }) =>
        (await import("./grants.ts")).updateGrants(type, { kind, value, workspace }),
      );
  }
}

function addTeamCommands(program: Command): void {
  program
    .command("invite")
    .description("print a single-use sign-in link for the running server")
    .requiredOption("--name <name>")
    .addOption(new Option("--role <role>").choices(["viewer", "editor"]).makeOptionMandatory())
    .option("--workspace <directory...>", "the only workspaces that the user can access (default: all)")
    .action(async (flags) => (await import("./team.ts")).printInvitation(flags));

  program
    .command("link")
    .description("print a new sign-in link for the owner")
    .action(async () => (await import("./team.ts")).printOwnerLink());

  program
    .command("people")
    .description("list the users")
    .addOption(new Option("--remove <name>", "remove a user and end their sessions").conflicts("link"))
    .option("--link <name>", "print a new sign-in link for a user")
    .action(async (flags) => (await import("./team.ts")).runPeopleCommand(flags));

  program
    .command("usage")
    .description("print tokens and cost by day and user")
    .option("--days <number>", "the number of days to include", createIntegerParser(1, 366), 30)
    .action(async (flags) => (await import("./team.ts")).printUsage(flags));
}

function addHomeCommands(program: Command): void {
  program
    .command("backup")
    .description("copy the chats, users, settings and checkpoints; the server may be running")
    .argument("<directory>", "a directory that does not exist yet")
    .action(async (directory) => (await import("./backup.ts")).runBackup(directory));

  program
    .command("doctor")
    .description("check the setup, and explain how to fix each problem")
    .action(async () => setExitCode((await import("./doctor.ts")).runDoctor()));
}

export function createProgram(): Command {
  const program = new Command("glassbox")
    .description("A coding agent that shows every step. With no command, it serves the app.")
    .version(packageJson.version)
    .helpCommand(true)
    .exitOverride()
    .enablePositionalOptions()
    .argument("[directory]", "the workspace; if omitted, choose one in the page")
    .option("--port <number>", "the port to listen on", createIntegerParser(0, 65_535), DEFAULT_PORT)
    .option("--lan", "let teammates on the network connect")
    .option("--no-open", "do not open a browser")
    .option("--no-link", "do not print the owner's sign-in link, for when the output is a log")
    .action(async (directory, flags) => (await import("./serve.ts")).runServer(directory, flags));
  addChatCommands(program);
  addGrantCommands(program);
  addTeamCommands(program);
  addHomeCommands(program);
  return program;
}

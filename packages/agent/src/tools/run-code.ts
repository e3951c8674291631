import { z } from "zod";
import { type CommandDependencies, DEFAULT_TIMEOUT_SECONDS, prepareCommand } from "./command-execution.ts";
import { defineTool, type Tool } from "./tool.ts";

const inputSchema = z.object({
  language: z.enum(["javascript", "python"]),
  code: z.string().min(1).max(40_000, "argument_script_too_long"),
});

/** A single line that prints nothing is treated as an expression, and its value is printed. */
function isExpression(code: string): boolean {
  return !/\n|print|console\.|import|await/.test(code.trim());
}

function buildArgv({ language, code }: z.output<typeof inputSchema>): string[] {
  // The leading space keeps Node from parsing a snippet such as -1 as a flag.
  if (language === "javascript") return ["node", isExpression(code) ? "-p" : "-e", ` ${code}`];
  const pythonArgs = isExpression(code)
    ? ["import sys; exec(compile(sys.argv[1], '<snippet>', 'single'))", code.trim()]
    : [code];
  return ["bash", "-c", 'PATH="$PWD/.venv/bin:$PATH" exec python3 -B -c "$@"', "bash", ...pythonArgs];
}

export function createRunCodeTool(dependencies: CommandDependencies): Tool {
  return defineTool({
    name: "run_code",
    description: "Run a snippet and return what it prints. Use it for any calculation.",
    inputSchema,
    concurrency: "exclusive",
    checkpoint: "command",
    async prepare(input, context) {
      const command = { argv: buildArgv(input), title: input.code, timeoutMs: DEFAULT_TIMEOUT_SECONDS * 1000 };
      const { execute, ...prepared } = await prepareCommand(dependencies, context, command);
      return {
        ...prepared,
        async execute(grant) {
          const result = await execute(grant);
          return result.text === "Exit code 0." ? { ...result, text: "Exit code 0. It printed nothing." } : result;
        },
      };
    },
  });
}

// Starts a command of `.mcp.json` in an isolated chat's pod, which has a copy of the workspace at another path.
import type { StdioProcess, StdioProcessSpec } from "@glassbox/sandbox";
import type { Checkout } from "../checkouts/checkout.ts";
import { installPodDependencies } from "../checkouts/dependencies/pod-install.ts";

/** The server's code can import the project's dependencies, so they are installed first. */
export async function startPodProcess(
  { root, sandbox }: Pick<Checkout, "root" | "sandbox">,
  workspaceRoot: string,
  { argv, cwd, env = {}, ...spec }: StdioProcessSpec,
): Promise<StdioProcess> {
  const rootPattern = new RegExp(String.raw`(?<![\w.-])${RegExp.escape(workspaceRoot)}(?![\w.-])`, "g");
  const mapToCheckout = (text: string): string => text.replace(rootPattern, () => root);
  await installPodDependencies(sandbox.client, { isFromTerminal: true });
  return sandbox.startStdioProcess({
    ...spec,
    argv: argv.map(mapToCheckout),
    cwd: cwd && mapToCheckout(cwd),
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, mapToCheckout(value)])),
  });
}

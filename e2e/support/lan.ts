// A LAN of two network namespaces, joined by a veth pair. Neither has a route to this machine's own network.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createConnection, createServer } from "node:net";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { chromium, type Page } from "@playwright/test";
import { BROWSER_OPTIONS } from "./browser.ts";
import { writeScript } from "./git.ts";
import { REPOSITORY_ROOT, type TestEnv } from "./test-env.ts";

export const SERVER_ADDRESS = "192.168.77.1";
const CLIENT_ADDRESS = "192.168.77.2";

export interface Lan extends AsyncDisposable {
  /** Runs curl on the client, and returns the HTTP status. Rejects with curl's exit code as `code`. */
  fetchStatus(...curlArgs: string[]): Promise<number>;
  /** Starts a browser on the client. It accepts any certificate. */
  openPage(): Promise<Page>;
}

/** Returns the id of a process in a new namespace. */
async function createNamespace(cleanup: AsyncDisposableStack, ...relayArgs: string[]): Promise<number> {
  const relay = [process.execPath, `${REPOSITORY_ROOT}e2e/support/namespace-relay.ts`, ...relayArgs];
  const child = spawn("unshare", ["--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...relay], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  cleanup.use(child);
  await once(child.stdout, "data");
  return child.pid as number;
}

const getEnterArgs = (pid: number): string[] => ["--net", "--target", String(pid)];

/** Makes `testEnv` start its processes on the server of a new LAN, where they can still reach the mock model. */
export async function createLan(testEnv: TestEnv): Promise<Lan> {
  await using cleanup = new AsyncDisposableStack();
  const { tempDir, model } = testEnv;
  const { hostname, port } = new URL(model.baseUrl);
  const socketPath = tempDir.resolvePath("model.sock");
  const relay = createServer((socket) => pipeline(socket, createConnection(Number(port), hostname), socket, () => {}));
  await once(relay.listen(socketPath), "listening");
  cleanup.defer(() => void relay.close());
  const serverPid = await createNamespace(cleanup, port, socketPath);
  const clientPid = await createNamespace(cleanup);

  const runIp = (pid: number, input: string): unknown =>
    execFileSync("nsenter", [...getEnterArgs(pid), "ip", "-batch", "-"], { input });
  runIp(serverPid, `link add eth0 type veth peer name eth0 netns ${clientPid}\n`);
  runIp(serverPid, `address add ${SERVER_ADDRESS}/24 dev eth0\nlink set eth0 up\n`);
  runIp(clientPid, `address add ${CLIENT_ADDRESS}/24 dev eth0\nlink set eth0 up\n`);
  testEnv.commandPrefix.push("nsenter", ...getEnterArgs(serverPid));

  const resources = cleanup.move();
  return {
    async fetchStatus(...curlArgs) {
      const curl = ["curl", "-sS", "--noproxy", "*", "-o", "/dev/null", "-w", "%{http_code}", ...curlArgs];
      return Number((await promisify(execFile)("nsenter", [...getEnterArgs(clientPid), ...curl])).stdout);
    },

    async openPage() {
      const browserPath = BROWSER_OPTIONS.executablePath ?? chromium.executablePath();
      writeScript(testEnv, "browser", `exec nsenter ${getEnterArgs(clientPid).join(" ")} "${browserPath}" "$@"`);
      const executablePath = tempDir.resolvePath("browser");
      const browser = resources.use(await chromium.launch({ executablePath, args: ["--no-proxy-server"] }));
      return browser.newPage({ ignoreHTTPSErrors: true });
    },

    [Symbol.asyncDispose]: () => resources.disposeAsync(),
  };
}

// The sandbox cannot write to .git, so the shell's `git` is a function that asks the host to run the command. It
// connects to a loopback port of the runner. Both directions consist of fields that end in NUL.
// The agent's commands can connect to that port too, so a request needs a token and must come from the shell's session.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import type { GitReply, TerminalEvent } from "@glassbox/runner-protocol";
import { HAS_PROC_FILESYSTEM, isSessionPeer } from "@glassbox/system";

const MAX_REQUEST_LENGTH = 2 ** 20;

/**
 * A reply's first character is its kind: `o` for output, `x` for the exit code, `l` to run git in the sandbox. The host
 * does not get the shell's variables, so a command that selects another repository or index with one stays in the sandbox.
 */
const buildGitFunction = (port: number, token: string): string => String.raw`git() (
  [[ ${"$"}{!GIT_@} =~ GIT_(DIR|WORK_TREE|INDEX_FILE) ]] && exec git "$@"
  exec 9<> /dev/tcp/127.0.0.1/${port} || exit
  printf '%s\0' ${token} "$BASHPID" "$(pwd -P)" $# "$@" >&9
  while IFS= read -r -d '' -u 9 reply; do
    case $reply in
      o*) printf %s "${"$"}{reply:1}" ;;
      x*) exit "${"$"}{reply:1}" ;;
      l) command git "$@" 9>&-; exit ;;
    esac
  done
  exit 1
)`;

export interface GitBridge extends Disposable {
  /** The definition of the shell's `git` function. */
  script: string;
  reply(requestId: string, reply: GitReply): void;
  /** Whether the host is running a command. */
  isBusy(): boolean;
}

function encodeReply(reply: GitReply): string {
  if (reply.kind === "output") return `o${reply.text.replaceAll("\0", "")}\0`;
  return reply.kind === "exit" ? `x${reply.exitCode}\0` : "l\0";
}

export async function openGitBridge(
  getShellPid: () => number,
  onEvent: (event: TerminalEvent) => void,
): Promise<GitBridge> {
  const token = randomUUID();
  const socketsByRequestId = new Map<string, Socket>();

  function acceptSocket(socket: Socket): void {
    const requestId = randomUUID();
    let request = "";
    function readRequest(chunk: string): void {
      request += chunk;
      if (request.length > MAX_REQUEST_LENGTH) return void socket.destroy();
      const [sentToken, pid, cwd = "", count, ...args] = request.split("\0").slice(0, -1);
      if (sentToken !== token || args.length !== Number(count)) return;
      socket.off("data", readRequest);
      if (HAS_PROC_FILESYSTEM && !isSessionPeer(socket, Number(pid), getShellPid())) return void socket.destroy();
      socketsByRequestId.set(requestId, socket);
      onEvent({ kind: "git", requestId, cwd, args });
    }
    socket
      .setEncoding("utf8")
      .on("data", readRequest)
      .on("error", () => {});
    socket.on("close", () => socketsByRequestId.delete(requestId) && onEvent({ kind: "cancel", requestId }));
  }

  const server = createServer({ noDelay: true }, acceptSocket).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    script: buildGitFunction((server.address() as AddressInfo).port, token),
    isBusy: () => socketsByRequestId.size > 0,
    [Symbol.dispose]: () => void server.close(),
    reply(requestId, reply) {
      socketsByRequestId.get(requestId)?.write(encodeReply(reply));
      if (reply.kind !== "output") socketsByRequestId.delete(requestId);
    },
  };
}

// The entry point of the mirror: the process on a remote machine that exchanges files with the host on standard input
// and output. It exits when its input ends.
import { type Channel, openChannel } from "@glassbox/runner-protocol";
import { createMirrorService } from "./mirror-service.ts";
import type { MirrorHostRpc, MirrorRpc } from "./protocol.ts";

const exitMirror = (): never => process.exit();

const host: Channel<MirrorHostRpc, MirrorRpc> = openChannel(
  createMirrorService((root) => void host.notifyChange.asEvent(root)),
  { input: process.stdin.on("end", exitMirror), output: process.stdout, onBroken: exitMirror, includeStacks: true },
);
process.title = "glassbox-mirror";

// The host's connection to the mirror process of one machine.
import { AppError } from "@glassbox/protocol";
import { openChannel } from "@glassbox/runner-protocol";
import type { MirrorHostRpc, MirrorRpc } from "../mirror/protocol.ts";
import type { RemoteMachine } from "./backend.ts";

export interface MirrorClient {
  /** Runs `task` with the mirror. If its stream drops meanwhile, it starts another and runs `task` once more. */
  withMirror<Result>(task: (mirror: MirrorRpc) => Promise<Result>): Promise<Result>;
  /** Makes every pending and later call reject with `reason`. */
  close(reason: AppError): void;
}

interface Connection {
  mirror: MirrorRpc;
  isClosed(): boolean;
  close(reason: AppError): void;
}

/** A mirror that leaves a call unanswered for this long is replaced. */
const CALL_TIMEOUT_MS = 5 * 60_000;

export function createMirrorClient(machine: RemoteMachine, onChange: () => void): MirrorClient {
  let connection: Promise<Connection> | undefined;
  let closeReason: AppError | undefined;

  async function openConnection(): Promise<Connection> {
    const { stream, exited, kill } = await machine.start("mirror", "mirror.cjs");
    const channel = openChannel<MirrorRpc, MirrorHostRpc>(
      { notifyChange: onChange },
      { input: stream, output: stream, onBroken: () => kill() },
    );
    function closeConnection(reason: AppError): void {
      if (!channel.$closed) channel.$close(reason);
      stream.end();
    }
    void exited.then(({ status, stderr, cause }) => {
      connection = undefined;
      closeConnection(cause ?? new AppError("remote_mirror_exited", { exitStatus: status, stderr }));
    });
    async function watchCall<Result>(call: Promise<Result>): Promise<Result> {
      using _timer = setTimeout(kill, CALL_TIMEOUT_MS);
      return await call;
    }
    // The channel itself is no plain object, and would be taken for a promise.
    const mirror: MirrorRpc = {
      listChanges: (...args) => watchCall(channel.listChanges(...args)),
      readChunks: (...args) => watchCall(channel.readChunks(...args)),
      stageParts: (...args) => watchCall(channel.stageParts(...args)),
      commitChanges: (...args) => watchCall(channel.commitChanges(...args)),
      removeTree: (...args) => watchCall(channel.removeTree(...args)),
      linkDependencies: (...args) => watchCall(channel.linkDependencies(...args)),
    };
    return { mirror, isClosed: () => channel.$closed, close: closeConnection };
  }

  function getConnection(): Promise<Connection> {
    if (closeReason) throw closeReason;
    connection ??= openConnection().catch((error: unknown) => {
      connection = undefined;
      throw error;
    });
    return connection;
  }

  return {
    async withMirror(task) {
      const { mirror, isClosed } = await getConnection();
      try {
        return await task(mirror);
      } catch (error) {
        if (!isClosed()) throw error;
        return task((await getConnection()).mirror);
      }
    },
    close(reason) {
      closeReason ??= reason;
      connection?.then(({ close }) => close(reason)).catch(() => {});
    },
  };
}

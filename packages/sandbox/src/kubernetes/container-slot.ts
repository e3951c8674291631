// Runs one script at a time in a container. A start kills every other process there, as the end of a local sandbox does.
import type { RunnerProcess } from "../backends/backend.ts";

/** PID 1 and the sender are exempt from `kill -1`. */
const KILL_SCRIPT = "kill -9 -1 2>/dev/null";

export interface ContainerSlot {
  /** Starts the script for a later `start`, which then takes no time. Never rejects. */
  prestart(scriptPath: string): Promise<RunnerProcess | undefined>;
  start(scriptPath: string): Promise<RunnerProcess>;
}

interface StandbyProcess {
  scriptPath: string;
  process: Promise<RunnerProcess | undefined>;
}

/** The bash script `launchScript` gets the path of the script to run as `$0`. */
export function createContainerSlot(
  exec: (command: string[]) => Promise<RunnerProcess>,
  launchScript: string,
): ContainerSlot {
  let standby: StandbyProcess | undefined;
  let startCount = 0;

  const execScript = (scriptPath: string): Promise<RunnerProcess> =>
    exec(["bash", "-c", `${KILL_SCRIPT}; ${launchScript}`, scriptPath]);

  function startStandby(scriptPath: string): Promise<RunnerProcess | undefined> {
    // After a failure, `start` tries again and reports the cause.
    const entry = { scriptPath, process: execScript(scriptPath).catch(() => undefined) };
    standby = entry;
    void entry.process
      .then((process) => process?.exited)
      .then(() => {
        if (standby === entry) standby = undefined;
      });
    return entry.process;
  }

  return {
    prestart: startStandby,
    async start(scriptPath) {
      const startIndex = ++startCount;
      const entry = standby;
      standby = undefined;
      const standbyProcess = await entry?.process;
      const process = (entry?.scriptPath === scriptPath && standbyProcess) || (await execScript(scriptPath));
      // The replacement kills what the script left running, and the script itself if only its stream has ended.
      void process.exited.then(() => {
        if (startIndex === startCount) void startStandby(scriptPath);
      });
      return process;
    },
  };
}

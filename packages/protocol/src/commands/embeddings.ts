import { z } from "zod";
import type { ErrorInfo } from "../errors/info.ts";
import { defineCommand } from "./definition.ts";

export interface EmbeddingsStatus {
  /** What `config.json` names. It takes precedence over the downloaded model. */
  configured?: { directory: string } | { model: string };
  /** Why the selected model cannot be used, such as a directory that has been moved. */
  error?: ErrorInfo;
  /** The model that `embeddings.download` installs. */
  download: {
    model: string;
    state: "absent" | "running" | "complete";
    receivedBytes: number;
    /** The size of the download, or the smaller size on disk once `state` is "complete". */
    totalBytes: number;
    /** Why the last download failed. */
    error?: ErrorInfo;
  };
}

export const EMBEDDINGS_COMMANDS = {
  "embeddings.status": defineCommand({}).returns<EmbeddingsStatus>(),
  /** Starts or resumes the download, and returns at once. */
  "embeddings.download": defineCommand({}).returns<null>(),
  /** Cancels the download, and deletes its files. */
  "embeddings.remove": defineCommand({}).returns<null>(),
  /** Verifies the model in `directory`, and names it in `config.json`. Null removes the setting. */
  "embeddings.setDirectory": defineCommand({
    directory: z.string().trim().min(1).max(4096).nullable(),
  }).returns<null>(),
};

import { defineError } from "./definition.ts";

export const EMBEDDINGS_ERRORS = {
  embedding_model_invalid: defineError(
    "invalid",
    ({ directory, reason }: { directory: string; reason: string }) =>
      `${directory} must contain a static embeddings model, as model.safetensors and tokenizer.json. ${reason}`,
  ),
  embedding_download_failed: defineError(
    "failed",
    ({ host, reason }: { host: string; reason: string }) =>
      `The download from ${host} failed: ${reason}. Try again to resume it, or set HF_ENDPOINT to a mirror or HTTPS_PROXY to a proxy, and restart Glassbox.`,
  ),
  embedding_download_corrupt: defineError(
    "failed",
    ({ host, name }: { host: string; name: string }) =>
      `${name} from ${host} does not have the expected checksum, and was deleted.`,
  ),
};

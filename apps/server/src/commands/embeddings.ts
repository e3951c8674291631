import type { EmbeddingsService } from "../embeddings/embeddings-service.ts";
import { type CommandDefinitions, getAllFields } from "./definition.ts";

export function createEmbeddingsCommands(embeddings: EmbeddingsService): CommandDefinitions<"embeddings"> {
  return {
    "embeddings.status": { role: "owner", handle: embeddings.getStatus },
    "embeddings.download": { role: "owner", getAuditFields: getAllFields, handle: embeddings.startDownload },
    "embeddings.remove": { role: "owner", getAuditFields: getAllFields, handle: embeddings.removeDownload },
    "embeddings.setDirectory": {
      role: "owner",
      getAuditFields: getAllFields,
      handle: ({ directory }) => embeddings.setDirectory(directory),
    },
  };
}

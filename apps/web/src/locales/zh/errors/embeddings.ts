import type { EMBEDDINGS_ERRORS, ErrorTranslations } from "@glassbox/protocol";

export const embeddingsErrors: ErrorTranslations<typeof EMBEDDINGS_ERRORS> = {
  embedding_model_invalid: ({ directory, reason }) =>
    `${directory} 中必须有静态嵌入模型，即 model.safetensors 和 tokenizer.json。${reason}`,
  embedding_download_failed: ({ host, reason }) =>
    `从 ${host} 下载失败：${reason}。可以重试以继续下载，或将 HF_ENDPOINT 设为镜像、将 HTTPS_PROXY 设为代理，然后重启 Glassbox。`,
  embedding_download_corrupt: ({ host, name }) => `来自 ${host} 的 ${name} 校验和不符，已删除。`,
};

export const embeddings = {
  embeddings: {
    description: "有了嵌入模型，智能体还能按语义搜索代码，用中文提问也能找到英文名称。模型在本服务器上运行。",
    enabled: "语义搜索已开启，使用 {{model}}。",
    disabled: "目前只按关键词搜索。",
    usesServer: "语义搜索使用 config.json 中指定的服务器上的 {{model}}。",
    download: "下载",
    resume: "继续下载",
    cancel: "取消",
    remove: "移除",
    progress: "下载进度",
    directory: "或使用目录中的模型",
    directoryHint: "本服务器上的目录，其中包含 Model2Vec 模型的 model.safetensors 和 tokenizer.json。",
  },
};

export const embeddings = {
  embeddings: {
    description:
      "With an embeddings model, the agent also searches code by meaning, so a Chinese question finds English names. The model runs on this server.",
    enabled: "Search by meaning is on, with {{model}}.",
    disabled: "Search matches only words.",
    usesServer: "Search by meaning uses {{model}}, on the server that config.json names.",
    download: "Download",
    resume: "Resume",
    cancel: "Cancel",
    remove: "Remove",
    progress: "Download progress",
    directory: "Or use a model from a directory",
    directoryHint: "A directory on this server with model.safetensors and tokenizer.json of a Model2Vec model.",
  },
};

import type { HubModel } from "./hub-download.ts";

/** A static model for 101 languages, under the MIT license. The checksums make any mirror safe to use. */
export const DEFAULT_MODEL: HubModel = {
  repository: "minishlab/potion-multilingual-128M",
  revision: "73908c3438cf03b6a01bcb9611d62b23d0726f08",
  // The later half of the vocabulary is whole words, which the tokenizer otherwise splits into parts.
  rowCount: 250_000,
  files: [
    {
      name: "tokenizer.json",
      size: 18_616_131,
      sha256: "19f1909063da3cfe3bd83a782381f040dccea475f4816de11116444a73e1b6a1",
    },
    {
      name: "model.safetensors",
      size: 256_000_088,
      sha256: "4e7882d626b387e726a62d7b78738c6693d0f29b7eeeadf7a8a04864b61b1898",
    },
  ],
};

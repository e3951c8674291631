import { hash } from "node:crypto";
import type { Image } from "@glassbox/protocol";
import { type Connection, withConnection } from "./connection.ts";
import type { Database } from "./tables.ts";

export interface ImageRepository {
  /** Stores `image` once for each chat, and returns its id. */
  save(chatId: string, image: Image): Promise<string>;
  get(chatId: string, id: string): Promise<Image | undefined>;
}

/** Returns an id that depends only on the image's content. */
export const computeImageId = ({ base64 }: Image): string => hash("sha256", base64, "hex").slice(0, 32);

/** Returns the image's id. */
export function insertImage(connection: Connection, chatId: string, image: Image): string {
  const id = computeImageId(image);
  connection.run(
    "insert into images (chat_id, id, media_type, base64) values (?, ?, ?, ?) on conflict do nothing",
    ...[chatId, id, image.mediaType, image.base64],
  );
  return id;
}

export function createImageRepository(db: Database): ImageRepository {
  return {
    save: (chatId, image) => withConnection(db, (connection) => insertImage(connection, chatId, image)),

    get: (chatId, id) =>
      db
        .selectFrom("images")
        .select(["media_type as mediaType", "base64"])
        .where("chat_id", "=", chatId)
        .where("id", "=", id)
        .executeTakeFirst(),
  };
}

// The entry point of the thread that owns every index database. SQLite blocks its caller, and chats must not wait for
// it.
import { AppError, type ErrorInfo, isAppError, toErrorInfo } from "@glassbox/protocol";
import { isCorruptionError } from "@glassbox/store";
import { serveWorker, setLowThreadPriority } from "@glassbox/system";
import { deleteIndexFiles, type IndexDatabase, openIndexDatabase } from "./database.ts";
import { createIndexOperations, type IndexOperations } from "./index-operations.ts";

export interface IndexWorker {
  /** Returns an `AppError` as data, because a rejection loses its code between threads. */
  invokeOperation(
    databasePath: string,
    name: keyof IndexOperations,
    args: unknown[],
  ): Promise<{ result?: unknown; error?: ErrorInfo }>;
}

const databases = new Map<string, Promise<IndexDatabase>>();

function getDatabase(databasePath: string): Promise<IndexDatabase> {
  return databases.getOrInsertComputed(databasePath, () =>
    openIndexDatabase(databasePath).catch((error: unknown) => {
      databases.delete(databasePath);
      throw error;
    }),
  );
}

async function runOperation(databasePath: string, name: keyof IndexOperations, args: unknown[]): Promise<unknown> {
  const opening = getDatabase(databasePath);
  const database = await opening;
  try {
    return await Reflect.apply(createIndexOperations(database)[name], undefined, args);
  } catch (error) {
    if (!isCorruptionError(error)) throw error;
    // A concurrent operation may have replaced the database already.
    if (databases.get(databasePath) === opening) {
      databases.delete(databasePath);
      deleteIndexFiles(databasePath);
      await database.close();
    }
    throw new AppError("search_index_corrupt", {}, { cause: error });
  }
}

setLowThreadPriority();

serveWorker({
  async invokeOperation(databasePath, name, args) {
    try {
      return { result: await runOperation(databasePath, name, args) };
    } catch (error) {
      if (!isAppError(error)) throw error;
      return { error: toErrorInfo(error) };
    }
  },
} satisfies IndexWorker);

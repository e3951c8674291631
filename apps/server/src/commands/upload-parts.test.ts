import { AppError } from "@glassbox/protocol";
import type { SandboxClient } from "@glassbox/runner-protocol";
import { expect, test, vi } from "vitest";
import { createUploadParts } from "./upload-parts.ts";

interface TestUpload {
  upload(): Promise<string[]>;
  /** Returns one letter for each call to the runner. */
  listSentParts(): string;
}

/** Stages three parts for a runner whose call number `callIndex` throws the result of `getError`, if there is one. */
function createUpload(getError: (callIndex: number) => AppError | undefined): TestUpload {
  const uploads = createUploadParts();
  const file = { path: "a", partIds: ["AAAA", "BBBB"].map(uploads.stagePart), base64: "CCCC" };
  const addFiles = vi.fn<SandboxClient["addFiles"]>(async ({ files }) => {
    const error = getError(addFiles.mock.calls.length - 1);
    if (error) throw error;
    return { files };
  });
  const listSentParts = (): string => addFiles.mock.calls.map(([{ files }]) => files[0]?.base64[0]).join("");
  const upload = (): Promise<string[]> => Array.fromAsync(uploads.addFiles({ addFiles }, [file]));
  return { upload, listSentParts };
}

const INCOMPLETE = new AppError("upload_incomplete", { path: "a" });

test.each([
  [1, new AppError("runner_exited"), "ABABC"],
  [2, INCOMPLETE, "ABCABC"],
])("a runner that is replaced at part %i gets every part again", async (failedIndex, error, expected) => {
  const { upload, listSentParts } = createUpload((index) => (index === failedIndex ? error : undefined));
  expect(await upload()).toEqual(["a"]);
  expect(listSentParts()).toBe(expected);
});

test("retries are bounded, and the parts are released afterwards", async () => {
  const { upload, listSentParts } = createUpload(() => new AppError("runner_exited"));
  await expect(upload()).rejects.toMatchObject({ code: "runner_exited" });
  await expect(upload()).rejects.toMatchObject({ code: "upload_incomplete" });
  expect(listSentParts()).toBe("AAA");
});

test("the last part is not repeated if it may have created the file", async () => {
  const { upload, listSentParts } = createUpload((index) => (index === 2 ? new AppError("runner_exited") : undefined));
  await expect(upload()).rejects.toMatchObject({ code: "runner_exited" });
  expect(listSentParts()).toBe("ABC");
});

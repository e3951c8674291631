// Downloads a SmolLM2 model with Hugging Face's `hf`, converts it to GGUF and prints its path.
// The argument is its repository. Without one, this stores the first layers of the model for the test.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtempDisposable, rename } from "node:fs/promises";
import { join } from "node:path";
import { convertToGguf, SOURCE_FILES } from "./gguf.ts";
import { CACHE_DIRECTORY, getModelPath, PROGRAM_ENV, TEST_LAYER_COUNT, TEST_MODEL } from "./paths.ts";

const repository = process.argv[2] ?? TEST_MODEL;
const layerCount = process.argv[2] ? undefined : TEST_LAYER_COUNT;
const modelPath = getModelPath(repository, layerCount);
if (!existsSync(modelPath)) {
  await mkdir(CACHE_DIRECTORY, { recursive: true });
  await using directory = await mkdtempDisposable(join(CACHE_DIRECTORY, "download-"));
  execFileSync("hf", ["download", repository, ...SOURCE_FILES, "--local-dir", directory.path], { env: PROGRAM_ENV });
  const temporaryPath = join(directory.path, "model.gguf");
  convertToGguf(directory.path, temporaryPath, layerCount);
  await rename(temporaryPath, modelPath);
}
console.log(modelPath);

import { homedir } from "node:os";
import { join } from "node:path";

/** Outside the repository. `.ci/run` installs llama.cpp and `hf` here, and download.ts stores the models here. */
export const CACHE_DIRECTORY = join(homedir(), ".cache/glassbox-tests");

export const PROGRAM_ENV = { ...process.env, PATH: `${process.env.PATH}:${CACHE_DIRECTORY}/llama/bin` };

/** conda-forge's llama.cpp multiplies matrices with MKL. On an AMD processor, OpenBLAS takes a quarter less time. */
export const OPENBLAS_ENV = { LD_PRELOAD: `${CACHE_DIRECTORY}/llama/lib/libopenblas.so.0`, OPENBLAS_NUM_THREADS: "1" };

/** The smallest chat model of the SmolLM2 family. */
export const TEST_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

/** The test asserts what llama-server does, not what the model writes. All 30 layers would take five times as long. */
export const TEST_LAYER_COUNT = 6;

export const getModelPath = (repository: string, layerCount?: number): string =>
  join(CACHE_DIRECTORY, `${repository.replace("/", "--")}${layerCount ? `-${layerCount}-layers` : ""}.gguf`);

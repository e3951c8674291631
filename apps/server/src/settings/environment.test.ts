import { createTempDirectory } from "@glassbox/testing";
import { expect, test } from "vitest";
import { type Environment, readEnvironment } from "./environment.ts";

/** Reads the environment with only `variables` set, and with `homeFile` as the home's `.env`. */
function readWithVariables(variables: Record<string, string>, homeFile = ""): Environment {
  using home = createTempDirectory();
  home.writeFiles({ ".env": homeFile });
  const original = process.env;
  process.env = { GLASSBOX_HOME: home.root, ...variables };
  try {
    return readEnvironment();
  } finally {
    process.env = original;
  }
}

test("unset and empty variables get the documented defaults", () => {
  expect(readWithVariables({ GLASSBOX_TOKEN: "", GLASSBOX_SANDBOX: "", GLASSBOX_PREVIEW_PORTS: "" })).toEqual({
    home: expect.any(String),
    origins: [],
    tlsFiles: [],
    maxConcurrentTurns: 24,
    model: { baseUrl: "https://api.openai.com/v1" },
    sandbox: "os",
    sandboxLimits: {},
    checkpointQuotaBytes: 2048 * 2 ** 20,
    previewPorts: { first: 4710, last: 4799 },
  });
});

test("variables are converted to their types and units", () => {
  const environment = readWithVariables({
    GLASSBOX_ORIGINS: "https://a.example/page, http://b.example:81",
    GLASSBOX_PUBLIC_URL: "https://glassbox.example/",
    GLASSBOX_TLS: "/cert.pem, /key.pem",
    GLASSBOX_TURNS_AT_ONCE: "3",
    GLASSBOX_MODEL_API: "anthropic",
    GLASSBOX_STALL_SECONDS: "0.5",
    GLASSBOX_CHECKPOINT_MB: "3",
    GLASSBOX_PREVIEW_PORTS: "5000",
    GLASSBOX_SANDBOX: "podman",
    GLASSBOX_CONTAINER_FLAGS: " --a  --b=1 ",
  });
  expect(environment).toMatchObject({
    origins: ["https://a.example", "http://b.example:81", "https://glassbox.example"],
    publicOrigin: "https://glassbox.example",
    tlsFiles: ["/cert.pem", "/key.pem"],
    maxConcurrentTurns: 3,
    model: { api: "anthropic", stallTimeoutMs: 500 },
    checkpointQuotaBytes: 3 * 2 ** 20,
    previewPorts: { first: 5000, last: 5000 },
    sandbox: {
      engine: "podman",
      image: "docker.io/library/node:26",
      memory: "4g",
      maxProcesses: "1024",
      flags: ["--a", "--b=1"],
    },
  });
});

test.each([
  ["OPENAI_BASE_URL", "localhost:8080", "a URL that starts with http://"],
  ["GLASSBOX_MODEL_API", "chat", "completions, responses, anthropic or text"],
  ["GLASSBOX_STALL_SECONDS", "0", "a number above 0"],
  ["GLASSBOX_STALL_SECONDS", "3601", "up to 3600"],
  ["GLASSBOX_ORIGINS", "https://a.example,b.example", "a list of URLs"],
  ["GLASSBOX_PUBLIC_URL", "https://a.example/glassbox", "has no path"],
  ["GLASSBOX_PUBLIC_URL", "a.example", "a URL that starts with http://"],
  ["GLASSBOX_PREVIEW_PORTS", "5000-4000", "a range"],
  ["GLASSBOX_PREVIEW_PORTS", "1-70000", "a range"],
  ["GLASSBOX_PREVIEW_PORTS", "many", "a range"],
  ["GLASSBOX_TURNS_AT_ONCE", "1.5", "an integer"],
  ["GLASSBOX_CHECKPOINT_MB", "2GB", "a number from 1"],
  ["GLASSBOX_SANDBOX", "vm", "os, docker, podman, kubernetes or none"],
  ["GLASSBOX_KUBERNETES_WARM_PODS", "-1", "an integer from 0 up"],
  ["GLASSBOX_KUBERNETES_NAMESPACE", "a/b", "the name of a Kubernetes namespace"],
])("%s=%s is rejected with the expected format", (name, value, format) => {
  expect(() => readWithVariables({ [name]: value })).toThrow(
    expect.objectContaining({
      code: "variable_invalid",
      params: expect.objectContaining({ name, value }),
      message: expect.stringContaining(format),
    }),
  );
});

test("a short token is rejected without being repeated", () => {
  expect(() => readWithVariables({ GLASSBOX_TOKEN: "quince" })).toThrow(
    expect.objectContaining({ code: "token_too_short", params: { name: "GLASSBOX_TOKEN", minLength: 16 } }),
  );
});

test("the shell overrides a file, but its API key is not sent to a base URL from a file", () => {
  const shell = { OPENAI_API_KEY: "shell-key", OPENAI_MODEL: "shell-model" };
  const fileUrl = "OPENAI_BASE_URL=https://file.example/v1\nOPENAI_MODEL=file-model\n";
  expect(readWithVariables(shell).model.apiKey).toBe("shell-key");
  expect(readWithVariables(shell, fileUrl).model).toEqual({ baseUrl: "https://file.example/v1", model: "shell-model" });
  expect(readWithVariables(shell, `${fileUrl}OPENAI_API_KEY=file-key`).model.apiKey).toBe("file-key");
  const shellUrl = { OPENAI_BASE_URL: "https://shell.example/v1" };
  expect(readWithVariables(shellUrl, `${fileUrl}OPENAI_API_KEY=file-key`).model.apiKey).toBeUndefined();
  expect(readWithVariables(shellUrl, "OPENAI_API_KEY=file-key").model.apiKey).toBe("file-key");
});

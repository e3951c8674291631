// Renders the Helm chart, and has the API server validate the result. It needs `helm`.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "../support/fixtures.ts";
import { REPOSITORY_ROOT } from "../support/test-env.ts";
import { test } from "./fixtures.ts";

const REQUIRED_VALUES = "image=localhost/server:test,publicUrl=https://glassbox.example.com";

async function renderChart(namespace: string, values: string): Promise<string> {
  const flags = [`--namespace=${namespace}`, `--set=${REQUIRED_VALUES}`, `--set=${values}`];
  const chartPath = `${REPOSITORY_ROOT}deploy/helm/glassbox`;
  return (await promisify(execFile)("helm", ["template", "server", chartPath, ...flags])).stdout;
}

test("the API server accepts the chart's objects, and its pod meets the restricted standard", async ({ namespace }) => {
  const values = [
    "runners.namespace=default,runners.createNamespace=false,ingress.enabled=true,ingress.tlsSecretName=tls",
    "secretName=keys,tlsSecretName=tls,workspaces.app=https://git.example.com/app.git,env.GLASSBOX_TURNS_AT_ONCE=8",
  ];
  const manifests = await renderChart(namespace.name, values.join(","));
  // A namespace's enforced level also produces a warning for a Deployment. An empty --namespace allows both namespaces.
  const flags = ["--namespace=", "--dry-run=server", "--warnings-as-errors", "--filename=-"];
  expect(await namespace.runKubectl(["create", ...flags], manifests)).toContain("deployment.apps/server created");
});

test("the container that clones the workspaces gets the variables of `env`", async () => {
  const values = "workspaces.app=https://git.example.com/app.git,env.HTTPS_PROXY=http://proxy.example.com";
  expect(await renderChart("glassbox", values)).toMatch(/initContainers:.*HTTPS_PROXY.* containers:.*HTTPS_PROXY/s);
});

test("the browser's pods have the server's image by default", async () => {
  expect(await renderChart("glassbox", "runners.warmPods=0")).toMatch(
    /_BROWSER_IMAGE"\s+value: "localhost\/server:test"/,
  );
});

test("the chart rejects invalid values", async () => {
  for (const [values, expectedMessage] of [
    ["publicUrl=glassbox.example.com", "publicUrl"],
    ["env.OPENAI_MODEL=null", "OPENAI_MODEL"],
    ["env.GLASSBOX_SANDBOX=none", "is derived"],
    ["previews.portCount=0", "portCount"],
    ["runners.namespace=glassbox", "must differ"],
  ] as const)
    await expect(renderChart("glassbox", values)).rejects.toMatchObject({
      stderr: expect.stringContaining(expectedMessage),
    });
});

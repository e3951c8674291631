import { createTempDirectory } from "@glassbox/testing";
import { expect, onTestFinished, test } from "vitest";
import { isDenyAllPolicy } from "./network-policy.ts";
import { type PodFile, readPodFile } from "./pod-file.ts";
import { buildPodSpec, EMPTY_LAYOUT, RUNNER_LABELS } from "./pod-spec.ts";

function parsePodFile(content: string): Promise<PodFile> {
  const directory = createTempDirectory();
  onTestFinished(directory.remove);
  directory.writeFiles({ "pod.yaml": content });
  return readPodFile(directory.resolvePath("pod.yaml"));
}

test("the pod file adds to the defaults", async () => {
  const podFile = await parsePodFile("nodeSelector: { pool: builds }\nresources: { main: { limits: { cpu: 8 } } }");
  const { nodeSelector, containers, automountServiceAccountToken } = buildPodSpec("node", EMPTY_LAYOUT, podFile);
  expect([nodeSelector, automountServiceAccountToken]).toEqual([{ pool: "builds" }, false]);
  expect(containers.find(({ name }) => name === "main")?.resources?.limits).toEqual({ cpu: "8", memory: "4Gi" });
});

test.each(["hostNetwork: true", "runAsUser: 0", "resources: { other: {} }", "labels: ["])(
  "the pod file %s is rejected",
  (content) => expect(parsePodFile(content)).rejects.toMatchObject({ code: "kubernetes_pod_file_invalid" }),
);

test.each([
  [true, {}],
  [true, { podSelector: { matchLabels: RUNNER_LABELS } }],
  [false, { podSelector: { matchLabels: { app: "other" } } }],
  [false, { policyTypes: ["Ingress"] }],
  [false, { egress: [{}] }],
])("isDenyAllPolicy returns %s for %j", (expected, fields) => {
  expect(isDenyAllPolicy({ spec: { podSelector: {}, policyTypes: ["Ingress", "Egress"], ...fields } })).toBe(expected);
});

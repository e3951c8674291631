import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { expect, test } from "vitest";
import { OWNER_TOKEN, startTestApp } from "../../app.fixture.ts";

const METRICS_TOKEN = "a-metrics-token-0123456789";

const fetchWithToken = (url: string, token: string): Promise<Response> =>
  fetch(url, { headers: { authorization: `Bearer ${token}` } });

test("the probes accept any Host, unlike other routes", async () => {
  await using testApp = await startTestApp();
  const statuses = await Array.fromAsync(["/livez", "/readyz", "/health"], async (path) => {
    const request = get(testApp.origin + path, { headers: { host: "glassbox.svc.example:4700" } });
    const [response] = (await once(request, "response")) as [IncomingMessage];
    return response.resume().statusCode;
  });
  expect(statuses).toEqual([200, 200, 403]);
  expect((await fetchWithToken(`${testApp.origin}/metrics`, "")).status).toBe(404);
});

test("the metrics need their own token, which grants nothing else", async () => {
  await using testApp = await startTestApp({ metricsToken: METRICS_TOKEN });
  const { origin } = testApp;
  expect((await fetch(`${origin}/metrics`)).status).toBe(401);
  expect((await fetchWithToken(`${origin}/metrics`, OWNER_TOKEN)).status).toBe(401);
  expect((await fetchWithToken(`${origin}/api/chats`, METRICS_TOKEN)).status).toBe(401);
  const scrapeMetrics = async (): Promise<string> => (await fetchWithToken(`${origin}/metrics`, METRICS_TOKEN)).text();
  expect(await scrapeMetrics()).toContain("\nglassbox_clients 1\n");
  testApp.app.events.emit("turnEnded", "done", 2000);
  const metrics = await scrapeMetrics();
  expect(metrics).toContain('glassbox_turn_duration_seconds_sum{outcome="done"} 2\n');
  expect(metrics).toContain('glassbox_turns{state="running"} 0\n');
  expect(metrics).not.toContain(testApp.home);
});

test.for([
  [undefined, "127.0.0.1"],
  [1, "192.0.2.2"],
  [2, "192.0.2.1"],
] as const)("with %s proxy hops, the client's address is %s", async ([proxyHopCount, address]) => {
  await using testApp = await startTestApp({ proxyHopCount });
  await testApp.signIn("#key=invalid", { "x-forwarded-for": "192.0.2.1, 192.0.2.2" });
  expect(testApp.readLog()).toContainEqual(expect.objectContaining({ event: "signin.failed", address }));
});

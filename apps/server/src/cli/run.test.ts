import { expect, onTestFinished, test, vi } from "vitest";
import { prepareMcpServers } from "./run.ts";

test("prepareMcpServers waits for the servers, and warns about each that the turn will lack", async () => {
  const printError = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => printError.mockRestore());
  const servers = [
    { name: "slow", state: "starting" },
    { name: "book", state: "ready" },
    { name: "odd", state: "failed", error: { message: "A server needs a command." } },
  ];
  const send = vi.fn().mockResolvedValue({ servers });
  await prepareMcpServers({ send }, "workspace");
  expect(send).toHaveBeenCalledWith(expect.objectContaining({ type: "mcp.list", wait: true }));
  expect(printError.mock.calls.flat()).toEqual([
    "glassbox: The turn runs without the MCP server slow. It is still starting.",
    "glassbox: The turn runs without the MCP server odd. A server needs a command.",
  ]);
});

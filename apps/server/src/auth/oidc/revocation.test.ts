import { openStore } from "@glassbox/store";
import { createGate, mockText } from "@glassbox/testing";
import { expect, test } from "vitest";
import { startAgentApp } from "../../agent-app.fixture.ts";

test("revoking an account stops its user's turn, and no other", async () => {
  const issuer = "https://provider.invalid";
  const oidc = { issuer, clientId: "glassbox", scopes: [], editors: [], viewers: [], confirmationIntervalMs: 10 };
  await using app = await startAgentApp({ oidc });
  const editor = await app.addUser("Editor", "editor");
  const gate = createGate();
  app.model.setDefaultResponse(mockText("Finished.", { midpointGate: gate }));
  const [editorReceipt, ownerReceipt] = [await app.sendMessage({}, editor), await app.sendMessage()];

  await using store = await openStore(app.home.resolvePath("glassbox.db"));
  // With no refresh token, the expired confirmation causes no request to `issuer`.
  const account = { issuer, subject: "editor", label: "editor", ruleRole: null, refreshToken: null, confirmedAt: 1 };
  await store.identities.save({ ...account, userId: editor.overview.me.id });
  expect((await app.waitForTurn(editorReceipt)).result.outcome).toBe("stopped");
  gate.open();
  expect((await app.waitForTurn(ownerReceipt)).result.outcome).toBe("done");
});

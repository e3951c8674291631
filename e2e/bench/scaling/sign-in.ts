// Single sign-on, with a provider on loopback.
import { getButton } from "../../support/fixtures.ts";
import { startOidcProvider } from "../../support/oidc-provider.ts";
import { createRange } from "../../support/range.ts";
import type { Feature } from "./session.ts";

export const SIGN_IN_FEATURES: Record<string, Feature> = {
  "single-sign-on": {
    usualSize: 5,
    unit: "other users",
    async prepare(testEnv, _size, resources) {
      resources.use(await startOidcProvider(testEnv));
      testEnv.env.GLASSBOX_OIDC_EDITORS = "@example.com";
    },
    async run(session, size) {
      for (const index of createRange(size))
        await session.sendCommand({ type: "users.invite", name: `User ${index}`, role: "editor" });
      const page = await session.openPage();
      await page.getByTitle("Your account").click();
      await getButton(page, "Sign out").click();
      const signInButton = page.getByRole("button", { name: "Sign in with" });
      await signInButton.waitFor();
      await session.measurePage("Sign in", () => signInButton.click(), "textarea");
    },
  },
};

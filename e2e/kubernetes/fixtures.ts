import { test as base } from "../support/fixtures.ts";
import { createTestNamespace, type TestNamespace } from "./namespace.ts";

export const test = base.extend<{ namespace: TestNamespace }>({
  /** Every Glassbox process of the test runs its isolated chats in this namespace. */
  async namespace({ testEnv }, use) {
    await using namespace = await createTestNamespace();
    namespace.configure(testEnv);
    await use(namespace);
  },
});

import type { Preview } from "@glassbox/protocol";
import type { CheckoutService } from "../checkouts/checkout-service.ts";
import { resolveSource } from "../checkouts/source-locations.ts";
import type { CommandDefinitions } from "./definition.ts";

export function createPreviewsCommands(
  checkouts: Pick<CheckoutService, "resolveId" | "openByRef">,
  listPreviews: (checkoutId: string) => Promise<Preview[]>,
): CommandDefinitions<"previews"> {
  return {
    "previews.list": { role: "viewer", handle: async (ref) => listPreviews(await checkouts.resolveId(ref)) },
    "previews.resolveElement": {
      role: "editor",
      async handle({ sources, screenshotText, ...ref }) {
        const { client } = (await checkouts.openByRef(ref)).sandbox;
        const [[maskedText], resolvedSources] = await Promise.all([
          client.maskTexts({ texts: [screenshotText] }),
          Promise.all(sources.map((source) => resolveSource(client, source))),
        ]);
        return {
          sources: resolvedSources.filter(({ paths, component }) => paths.length || component),
          showsSecret: maskedText !== screenshotText,
        };
      },
    },
  };
}

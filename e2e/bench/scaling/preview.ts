// The Preview tab, and the agent's browser.
import { mockCommand, mockText, mockToolCall } from "@glassbox/testing";
import { getButton, openTab } from "../../support/fixtures.ts";
import { type Feature, generateLines } from "./session.ts";

const APP_PORT = 5173;
const ROWS_PER_MODULE = 10;

/** Serves index.html, and for any other path a module that does nothing, as a development server would. */
const APP_SERVER = `require("http").createServer(({ url }, response) =>
  url === "/"
    ? response.writeHead(200, { "content-type": "text/html" }).end(require("fs").readFileSync("index.html"))
    : response.writeHead(200, { "content-type": "text/javascript" }).end("export {};"),
).listen(${APP_PORT});`;

const buildAppPage = (moduleCount: number): string => `<!doctype html><h1>Loading</h1>
${generateLines(moduleCount * ROWS_PER_MODULE, (index) => `<p>Row <b>${index}</b></p>`)}
<script type="module">
${generateLines(moduleCount, (index) => `import "/module${index}.js";`)}
document.querySelector("h1").textContent = "Loaded";
console.error("The last problem");
</script>`;

export const PREVIEW_FEATURES: Record<string, Feature> = {
  preview: {
    usualSize: 50,
    unit: `modules, each with ${ROWS_PER_MODULE} rows`,
    prepare: ({ workspace }, size) => workspace.writeFiles({ "app.cjs": APP_SERVER, "index.html": buildAppPage(size) }),
    async run(session) {
      const { chatId } = await session.runTurn([mockCommand("node app.cjs", { background: true })]);
      const page = await session.openPage(`/chats/${chatId}`);
      const heading = page.frameLocator("iframe").getByText("Loaded");
      await session.measure("Open the app", "Page", async () => {
        await openTab(page, "Preview");
        await heading.waitFor();
      });

      await getButton(page, "Select an element").click();
      await page.frameLocator("iframe").locator("[popover]").waitFor({ state: "attached" });
      await session.measurePage("Select an element", () => heading.click(), "[aria-label='Selected element'] img");

      session.testEnv.model.enqueueResponses(mockText("Fixed."));
      const askButton = getButton(page, "Ask the agent to fix");
      await session.measurePage("Send the problems", () => askButton.click(), "main", "Fixed.");

      await session.measureTurns("Browse", () => ({
        script: [mockToolCall("browse", { url: `http://localhost:${APP_PORT}/` })],
        expected: /Loaded/,
      }));
    },
  },
};

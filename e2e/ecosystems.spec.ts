import { mockCommand } from "@glassbox/testing";
import { startSession } from "./support/chat-session.ts";
import { expect, matchEach, test } from "./support/fixtures.ts";
import { HAS_MAVEN } from "./support/optional-programs.ts";

const COORDINATES = "<groupId>test</groupId><artifactId>parent</artifactId><version>1</version>";

const buildPom = (content: string): string => `<project><modelVersion>4.0.0</modelVersion>${content}</project>`;

test("Maven reaches the user's mirror through the proxy, and does not get the user's passwords", async ({
  testEnv,
}) => {
  test.skip(!HAS_MAVEN, "Maven is not installed.");
  const mirror = await testEnv.startHttpServer(({ url }, response) => {
    response.statusCode = url?.endsWith(".pom") ? 200 : 404;
    response.end(buildPom(`${COORDINATES}<packaging>pom</packaging>`));
  }, "127.0.0.2");
  testEnv.tempDir.writeFiles({
    "home/.m2/settings.xml": `<settings>
      <servers><server><password>canary</password></server></servers>
      <mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>${mirror.url}</url></mirror></mirrors>
    </settings>`,
    "project/pom.xml": buildPom(`<parent>${COORDINATES}</parent><artifactId>app</artifactId>`),
  });
  const [result] = await testEnv.runToolCalls(mockCommand("mvn -B -q validate && cat ~/.m2/settings.xml"));
  expect(result).toMatch(/^Exit code 0/);
  expect(result).not.toContain("canary");
  expect(mirror.requestUrls).toContain("/test/parent/1/parent-1.pom");
  expect(mirror.requestUrls).not.toContain("/.meta/prefixes.txt");
});

test("isolated chats share their caches with each other, and not with the workspace", async ({ testEnv }) => {
  const append = mockCommand(
    "for cache in ~/go/pkg/mod ~/.cache/go-build; do mkdir -p $cache && printf x >>$cache/count && cat $cache/count; done",
  );
  const { runTurn } = await startSession(testEnv);
  const results: string[] = [];
  for (const isolated of [true, true, false]) results.push(...(await runTurn({ isolated }, append)).results);
  expect(results).toEqual(matchEach(/\nxx$/, /\nx{4}$/, /\nxx$/));
});

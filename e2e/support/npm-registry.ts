import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { createTestDirectory } from "@glassbox/testing";
import type { HttpServer, TestEnv } from "./test-env.ts";

interface NpmRegistryOptions {
  /** The bearer token that every request must have. */
  token?: string;
  /** The base URL to which tarball downloads are redirected. */
  downloadUrl?: string;
  host?: string;
  /** More packages, by name. Each has these programs, as Node scripts by name. */
  programs?: Record<string, Record<string, string>>;
}

function packPackage({ tempDir }: TestEnv, name: string, scripts: Record<string, string> = {}): Buffer {
  const directory = createTestDirectory(tempDir.resolvePath(`packed/${name}`));
  directory.writeFiles({
    "package/package.json": JSON.stringify({ name, version: "1.0.0" }),
    ...Object.fromEntries(
      Object.entries(scripts).map(([program, script]) => [`package/bin/${program}`, `#!/usr/bin/env node\n${script}`]),
    ),
    "package/index.js": `exports.name = "${name}"`,
  });
  return execFileSync("tar", ["cz", "--mtime=@0", "package"], { cwd: directory.root });
}

/** Starts an npm registry that has the packages `one` and `two`. */
export function startNpmRegistry(
  testEnv: TestEnv,
  { token, downloadUrl, host, programs = {} }: NpmRegistryOptions = {},
): Promise<HttpServer> {
  const tarballs = new Map(
    ["one", "two", ...Object.keys(programs)].map((name) => [name, packPackage(testEnv, name, programs[name])]),
  );
  return testEnv.startHttpServer(({ url = "", headers }, response) => {
    const [, name = "", tarballSegment] = url.split("/");
    const tarball = tarballs.get(name);
    if (token && headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end("{}");
    if (tarballSegment && downloadUrl) return response.writeHead(302, { location: downloadUrl + url.slice(1) }).end();
    if (!tarball) return response.writeHead(404).end("{}");
    if (tarballSegment) return response.end(tarball);
    const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
    const dist = { integrity, tarball: `http://${headers.host}/${name}/-/${name}-1.0.0.tgz` };
    const bin = Object.fromEntries(Object.keys(programs[name] ?? {}).map((program) => [program, `bin/${program}`]));
    const versions = { "1.0.0": { name, version: "1.0.0", dist, bin } };
    response.setHeader("content-type", "application/json");
    return response.end(
      JSON.stringify({ name, versions, "dist-tags": { latest: "1.0.0" }, time: { "1.0.0": "2020-01-01T00:00:00Z" } }),
    );
  }, host);
}

import type { SandboxGrant } from "@glassbox/protocol";
import { expect, test } from "vitest";
import { getRemoteGrantPath, listGrantMounts } from "./host-paths.ts";
import { buildRemoteLayout } from "./layout.ts";

test("a grant is mounted if it can have no link, and hides no program of the image", () => {
  const readOnlyPaths = [
    "/srv/a",
    "/tmp/a",
    "/srv/apps/a",
    "/usr/local",
    "/usr/local/share/data",
    "/usr/lib/x86_64-linux-gnu",
    "/opt/data",
    "/opt/data/inner",
    "/code/app/docs",
    "/code/lib",
  ];
  const layout = buildRemoteLayout({ checkoutsDirectory: "/srv/apps/checkouts", stateDirectory: "/srv/apps/state" });
  const grants: SandboxGrant[] = readOnlyPaths.map((value) => ({ kind: "folder", value }));
  expect(listGrantMounts(layout, [...grants, { kind: "writable-folder", value: "/code/lib" }], "/code/app")).toEqual([
    { path: "/srv/apps/a", subPath: "srv/apps/a", volume: "host", access: "read" },
    { path: "/usr/local/share/data", subPath: "usr/local/share/data", volume: "host", access: "read" },
    { path: "/opt/data", subPath: "opt/data", volume: "host", access: "read" },
    { path: "/code/lib", subPath: "code/lib", volume: "grants", access: "write" },
  ]);
});

test("only a grant that would hide the image's programs has another path", () => {
  const paths = ["/srv/a", "/etc/app", "/usr/lib/jvm", "/etc", "/usr/bin"];
  expect(paths.filter((path) => getRemoteGrantPath(path, false) !== path)).toEqual(["/etc", "/usr/bin"]);
});

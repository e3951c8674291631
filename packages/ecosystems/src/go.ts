import type { CheckCommands, Ecosystem, PackageInfo, ProjectDirectory } from "./ecosystem.ts";

const GOLANGCI_FILES = ["yml", "yaml", "toml", "json"].map((extension) => `.golangci.${extension}`);

const STARTER_MAIN = `package main

import (
	"fmt"
	"log"
	"net/http"
)

func handleIndex(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, "<h1>{{name}}</h1>")
}

func main() {
	http.HandleFunc("GET /{$}", handleIndex)
	log.Print("Listening on http://localhost:8080")
	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}
`;

const STARTER_TEST = `package main

import (
	"net/http/httptest"
	"strings"
	"testing"
)

func TestIndex(t *testing.T) {
	response := httptest.NewRecorder()
	handleIndex(response, httptest.NewRequest("GET", "/", nil))
	if body := response.Body.String(); !strings.Contains(body, "<h1>") {
		t.Errorf("expected a heading, got %q", body)
	}
}
`;

async function inspectPackages(project: ProjectDirectory): Promise<PackageInfo> {
  const directives = project.readText("go.mod").match(/^require\s*(\([^)]*\)|.*)/gm) ?? [];
  const installed = project.has("go.sum");
  const dependencies = [...directives.join("\n").matchAll(/([\w.~/-]+) (v\d\S*)(?!.*\/\/ indirect)/g)].map(
    ([, name = "", range = ""]) => ({ name, range, installed }),
  );
  const add = "go get";
  // Without go.sum, a build fails even after `go mod download`. With `all`, Go can also rewrite go.mod.
  const installCommand = installed || !directives.length ? "go mod download" : "go mod download all";
  return { manager: "go", dependencies, installCommand, addCommands: { main: add, dev: add } };
}

async function findChecks(project: ProjectDirectory): Promise<CheckCommands> {
  if (!project.has("go.mod")) return {};
  const vet = "go vet ./...";
  const golangci = `if command -v golangci-lint >/dev/null; then golangci-lint run; else ${vet}; fi`;
  return {
    // This compiles the packages and their tests, and links nothing.
    types: "go list -export -test ./... >/dev/null",
    lint: project.findNearest(...GOLANGCI_FILES) ? golangci : vet,
    tests: "go test -fullpath ./...",
    build: "go build -o /dev/null ./...",
  };
}

export const GO: Ecosystem = {
  name: "go",
  manifests: ["go.mod"],
  lockFiles: ["go.sum"],
  installOutputs: ["go.work.sum"],
  specifier: {
    pattern: /^([a-z\d][a-z\d-]*(?:\.[a-z\d-]+)+(?:\/\w[\w.~-]*)+)(?:@(\w[\w.+-]*))?$/i,
    example: "github.com/google/uuid or github.com/google/uuid@v1.6.0",
  },
  inspectPackages,
  findChecks,
  isCompiled: true,
  outputFormats: {
    diagnostics: [/^vet: (?<path>\S+\.go):(?<line>\d+):\d+: (?<message>.+)/gm],
    failedTest: /^ *--- FAIL: (\S+) \(.*/m,
    // The line that `t.Error` logs, or a frame of a panic.
    stackFrame: /^\s+(?<path>[^\s:][^:\n]*\.go):(?<line>\d+)(?::| \+0x|$)/gm,
    failureStart: /^(?= +[^\s:][^:\n]*\.go:\d+: )/m,
    // testify prints the message on a later line.
    failureMessage: /^(?: +[^:\n]+\.go:\d+: (?:\n.*\n\s+Error:\s+)?|(?=panic: ))(.+)/m,
  },
  fixers: [
    {
      program: "gofmt",
      pathPattern: /\.go$/,
      isConfigured: (project) => project.has("go.mod"),
      buildArgv: () => ["gofmt", "-w"],
    },
  ],
  syntaxParser: {
    pathPattern: /\.go$/,
    // On standard input, gofmt would also accept a fragment of a file.
    buildArgv: () => ["bash", "-c", "gofmt <(cat)"],
    errorPattern: /^[^:\n]+:(?<line>\d+):\d+: (?<message>.+)/m,
  },
  starters: {
    go: {
      files: { "main.go": STARTER_MAIN, "main_test.go": STARTER_TEST },
      argv: ["bash", "-c", 'go mod init "example.com/$(basename "$PWD")"'],
      startCommand: "go run .",
    },
  },
  registry: {
    defaultUrls: [],
    configFiles: [".config/go/env", "Library/Application Support/go/env"],
    configVariable: /^(GOPROXY|GOSUMDB)$/,
    async discover({ queryProgram }) {
      const [proxy, sumDatabase = ""] = (await queryProgram("go", "env", "GOPROXY", "GOSUMDB")).split("\n");
      return {
        // By default the module cache is read-only, and cannot be deleted with the sandbox.
        files: { ".config/go/env": proxy ? `GOPROXY=${proxy}\nGOSUMDB=${sumDatabase}\nGOFLAGS=-modcacherw\n` : "" },
        urls: sumDatabase.includes(".") ? [`https://${sumDatabase}`] : [],
      };
    },
  },
  // Without the build cache, each isolated chat would compile the standard library again.
  sharedCaches: ["go/pkg/mod", ".cache/go-build"],
};

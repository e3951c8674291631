#!/bin/sh
# Runs the official MCP conformance suite against Glassbox's client, for the current protocol revision and the one
# before it, and then the test with the reference server. Only this prerelease of the suite has the current revision.
set -e
for revision in 2026-07-28 2025-11-25; do
  pnpm dlx @modelcontextprotocol/conformance@0.2.0-alpha.12 client --requirements "$revision" --timeout 300000 \
    --command "node apps/server/src/mcp/conformance-client.fixture.ts"
done
pnpm exec vitest run mcp/reference-server

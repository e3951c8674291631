import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/**
 * Marks the protocol's top-level calls as free of side effects. They build schemas, which the page rarely uses, and one
 * that the bundler kept would put all of zod in the initial bundle.
 */
const markSchemasPure: Plugin = {
  name: "pure-schemas",
  apply: "build",
  transform: {
    filter: { id: /\/packages\/protocol\/src\// },
    handler(code) {
      const calls = this.parse(code)
        .body.map((node) => (node.type === "ExportNamedDeclaration" ? node.declaration : node))
        .flatMap((node) => (node?.type === "VariableDeclaration" ? node.declarations : []))
        .flatMap(({ init }) => (init?.type === "CallExpression" ? init : []));
      return calls.reduceRight(
        (text, { start, end }) =>
          `${text.slice(0, start)}/* @__PURE__ */ (() => ${text.slice(start, end)})()${text.slice(end)}`,
        code,
      );
    },
  },
};

export default defineConfig({
  plugins: [react(), tailwindcss(), markSchemasPure],
  worker: { format: "es" },
  build: { outDir: "../../dist/web", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
});

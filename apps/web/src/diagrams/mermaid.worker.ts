import { createBirpc } from "birpc";
import mermaid, { MermaidError } from "mermaid";
import { createWorkerChannel } from "../code/worker-channel.ts";

/** `error` describes what is wrong with the diagram's source. */
export type RenderedDiagram = { svg: string; width: number; height: number } | { error: string };

const rpcMethods = {
  async renderDiagram(source: string, isDark: boolean): Promise<RenderedDiagram> {
    mermaid.initialize({ securityLevel: "strict", theme: isDark ? "dark" : "default" });
    try {
      const { svg, width, height } = await mermaid.render("diagram", source);
      return { svg, width, height };
    } catch (error) {
      if (error instanceof MermaidError) return { error: error.message };
      throw error;
    }
  },
};
export type MermaidRpc = typeof rpcMethods;

createBirpc(rpcMethods, createWorkerChannel(self));

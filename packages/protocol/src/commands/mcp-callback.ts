// Separate from the commands, so that the page's router does not load their schemas.

/** The page's route to which an MCP server's authorization server redirects the browser. */
export const MCP_CALLBACK_PATH = "/mcp/callback";

/** Returns a starter's command that replaces `{{version}}` in `path` with what `query` prints, or else `defaultVersion`. */
export const buildVersionArgv = (path: string, query: string, defaultVersion: string): string[] => [
  "bash",
  "-c",
  `version=$(${query}); text=$(sed "s/{{version}}/\${version:-${defaultVersion}}/" ${path}) && echo "$text" >${path}`,
];

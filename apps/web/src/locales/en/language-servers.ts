export const languageServers = {
  languageServer: {
    offer: "With the language server {{name}} in the sandbox, you and the agent get type errors and definitions.",
    install: "Install {{name}}",
    installing: "Installing {{name}}…",
    elapsed: "Running for {{seconds}} s",
    installed: "{{name}} is installed.",
    script: "What this runs",
    downloadsFrom: "What this runs (it downloads from {{hosts}})",
    notFound: "The sandbox does not have the command of the language server {{name}}. Check it in config.json.",
    problems_zero: "No problems",
    problems_one: "{{count}} problem",
    problems_other: "{{count}} problems",
    goToDefinition: "Go to definition",
    definitionKeys: "F12, or click a name with Ctrl or ⌘",
    noDefinition: "No definition found. Put the cursor on a name.",
    externalDefinition: "Defined outside the workspace, at {{location}}",
  },
};

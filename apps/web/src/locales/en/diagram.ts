export const diagram = {
  diagram: {
    name: "Diagram",
    source: "Show the diagram's source",
    fullSize: "Actual size",
    download: "Download as SVG",
    failed: "This diagram cannot be drawn.",
  },
};

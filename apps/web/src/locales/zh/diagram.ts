export const diagram = {
  diagram: {
    name: "图表",
    source: "显示图表源码",
    fullSize: "实际大小",
    download: "下载为 SVG",
    failed: "无法绘制此图表。",
  },
};

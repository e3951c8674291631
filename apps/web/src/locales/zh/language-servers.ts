export const languageServers = {
  languageServer: {
    offer: "在沙箱中安装语言服务器 {{name}} 后，你和智能体都能看到类型错误并查找定义。",
    install: "安装 {{name}}",
    installing: "正在安装 {{name}}…",
    elapsed: "已运行 {{seconds}} 秒",
    installed: "已安装 {{name}}。",
    script: "查看将运行的命令",
    downloadsFrom: "查看将运行的命令（从 {{hosts}} 下载）",
    notFound: "沙箱中没有语言服务器 {{name}} 的命令，请检查 config.json。",
    problems_zero: "没有问题",
    problems_one: "{{count}} 个问题",
    problems_other: "{{count}} 个问题",
    goToDefinition: "转到定义",
    definitionKeys: "按 F12，或按住 Ctrl 或 ⌘ 点击名称",
    noDefinition: "未找到定义。请把光标放在名称上。",
    externalDefinition: "定义在工作区之外：{{location}}",
  },
};

import type { ErrorTranslations, LANGUAGE_SERVER_ERRORS } from "@glassbox/protocol";

export const languageServerErrors: ErrorTranslations<typeof LANGUAGE_SERVER_ERRORS> = {
  language_server_unavailable: ({ path }) =>
    `没有语言服务器处理 ${path}。语言服务器需要沙箱，以及已安装依赖的项目。请改用 search_text。`,
  language_server_missing: ({ name }) => `沙箱中未安装语言服务器 ${name}。安装之前请使用 search_text。`,
  language_server_failed: ({ name, reason }) => `语言服务器 ${name} 出错：${reason}`,
  language_server_project_not_loaded: ({ name }) =>
    `语言服务器 ${name} 无法加载项目。请确认项目能够构建。在自动模式之外，它无法下载缺少的内容。`,
  language_server_busy: ({ path }) => `${path} 的语言服务器尚未响应，仍在处理。未做更改，请几秒后重试。`,
  language_server_install_failed: ({ name, output }) => `安装 ${name} 失败：\n${output}`,
  symbol_not_on_line: ({ symbol, path, line, otherLines }) =>
    `${path} 第 ${line} 行没有 ${symbol}。${otherLines && `它出现在这些行：${otherLines}。`}`,
  symbol_ambiguous: ({ symbol, path, line }) =>
    `${path} 第 ${line} 行的 ${symbol} 指向多个符号。请加上限定名（如 self.name），或换一行。`,
  symbol_name_invalid: ({ name }) => `${name} 不是标识符，未做更改。`,
  symbol_not_renamable: ({ symbol }) => `语言服务器无法仅通过编辑和移动项目自己的文件来重命名 ${symbol}，未做更改。`,
  symbol_rename_outdated: ({ path }) => `${path} 在重命名期间发生了变化，未做更改。请重试。`,
};

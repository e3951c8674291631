import type { ErrorTranslations, MERGE_ERRORS } from "@glassbox/protocol";

export const mergeErrors: ErrorTranslations<typeof MERGE_ERRORS> = {
  chat_not_isolated: () => "此对话不是隔离对话。它的更改已在工作区中，无需合并。",
  chat_unmerged: ({ paths, count }) =>
    `删除此对话将丢弃 ${count} 个文件中尚未合并的更改：${paths.join("、")}${count > paths.length ? "……" : ""}`,
  merge_outdated: () => "准备合并之后文件又发生了变化，因此未合并任何内容。请重试。",
  merge_has_conflicts: ({ paths }) => `未更改任何文件，因为以下文件存在冲突：${paths.join("、")}`,
  merge_check_cancelled: () => "对合并结果的检查已取消。",
  merge_check_requires_sandbox: () => "没有可用于运行项目检查的沙箱，因此未能检查合并结果。",
  merge_install_failed: ({ command, output }) => `${command} 失败，因此未能检查合并结果：\n${output}`,
  merge_disk_full: () => "磁盘已满，因此未更改任何文件。请释放空间后重试。",
  merge_path_hidden: ({ path }) =>
    `${path} 已被 .glassboxignore 隐藏，因此未更改任何文件。请删除对应的规则，结束所有终端和后台进程，然后重试。`,
  merge_write_failed: ({ path, code }) => `无法写入${path ? ` ${path}` : "文件"}（${code}），因此未更改任何文件。`,
  no_merge_to_undo: () => "此对话没有可撤销的合并。",
};

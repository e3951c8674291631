import type { CONTEXT_SOURCE_ERRORS, ErrorTranslations } from "@glassbox/protocol";

export const contextSourceErrors: ErrorTranslations<typeof CONTEXT_SOURCE_ERRORS> = {
  source_empty: () => "该文件没有任何指令。",
  source_unreadable: () => "无法读取该文件，或它链接到沙箱中不可见的路径。",
  source_excludes_agents: () => "它的 excludeAgent 字段排除了编码智能体。",
  source_duplicate: ({ path }) => `相同的内容已从 ${path} 加载。`,
  source_name_taken: ({ path }) => `${path} 与它同名，已优先使用。`,
  source_name_reserved: ({ name }) => `在页面中，/${name} 是 Glassbox 自带的命令。如需在页面中调用，请重命名该文件。`,
  source_truncated: ({ maxLength }) => `模型只会收到前 ${maxLength} 个字符。`,
  source_in_subdirectory: () => "子目录中的技能、命令和智能体，只在该目录作为工作区时生效。",
  source_too_many_files: ({ maxCount }) => `只查找了该目录的前 ${maxCount} 项。`,
  rules_too_long: ({ maxLength }) => `规则总长将超过 ${maxLength} 个字符，因此模型只会收到此文件的路径。`,
  import_too_deep: ({ maxDepth }) => `导入最多只能嵌套 ${maxDepth} 层。`,
  import_unavailable: ({ path }) => `${path} 导入了它，但它不存在，或在沙箱中不可见。`,
  skill_not_listed: ({ maxCount }) => `只会向模型列出 ${maxCount} 个技能。你仍可按名称调用此技能。`,

  path_ignored: ({ path, ignoreFile }) => `${path} 已被 ${ignoreFile} 隐藏。请不要使用它，或询问用户。`,
  ignore_file_protected: ({ path }) => `${path} 决定哪些内容对模型隐藏，因此只有用户可以修改。`,
  ignore_file_unenforced: () => "当前没有沙箱，因此 shell 命令可以读取这些路径。它们只对其他工具隐藏。",
  ignore_file_unreadable: ({ path }) => `${path} 必须是不超过 1 MiB 的可读文件，且不能链接到项目之外。请修正或删除它。`,
  ignored_paths_too_many: ({ maxCount }) =>
    `.glassboxignore 匹配的独立路径超过 ${maxCount} 个，因此无法运行命令。请改为列出它们所在的目录。`,
  git_history_hidden: () =>
    "仓库中包含被 .glassboxignore 隐藏的文件，或搜索其历史记录超时，因此 shell 命令无法读取仓库对象。请使用 git 工具。",
  git_hook_output_withheld: () =>
    "git 钩子可以读取被 .glassboxignore 隐藏的文件，因此不显示输出。如果 git 失败，请查看 git status，并在 shell 中运行钩子里的命令。",
  git_argument_exposes_ignored: ({ argument }) =>
    `使用 ${argument} 时，git 可能输出被忽略文件隐藏的内容。请使用 diff、log 或 show，并指定提交和路径。`,
};

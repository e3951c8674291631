import type { CHECKOUT_ERRORS, ErrorTranslations } from "@glassbox/protocol";

const formatPaths = (paths: string[], omittedCount: number): string =>
  paths.join("、") + (omittedCount ? ` 以及另外 ${omittedCount} 项` : "");

export const checkoutErrors: ErrorTranslations<typeof CHECKOUT_ERRORS> = {
  remote_changes_denied: ({ paths, omittedCount }) =>
    `以下路径为只读或已隐藏，对它们的改动已被还原：${formatPaths(paths, omittedCount)}。`,
  remote_changes_conflict: ({ paths, omittedCount }) =>
    `以下路径在服务器上也被改动，因此 Pod 中对它们的改动已被还原：${formatPaths(paths, omittedCount)}。请检查后重试。`,
  remote_transfer_failed: ({ path, code }) => `无法在服务器与 Pod 之间复制 ${path}（${code}）。`,
  remote_tree_too_large: ({ path, maxGibibytes, maxCount }) =>
    `${path} 超过了 ${maxGibibytes} GiB 或 ${maxCount} 个条目，无法在服务器与 Pod 之间复制。请删除其中的文件，或将其移到 $TMPDIR。`,
  remote_machine_too_large: ({ path, maxGibibytes, maxCount }) =>
    `${path} 超过了 ${maxGibibytes} GiB 或 ${maxCount} 个条目，因此 Pod 已被删除，尚未传到服务器的更改也随之丢弃。下一步将使用新的 Pod。请将大文件写入 $TMPDIR。`,
  remote_mirror_exited: ({ exitStatus, stderr }) => `复制 Pod 文件的进程已退出（退出状态 ${exitStatus}）。${stderr}`,
  remote_dependencies_differ: () =>
    "此命令在服务器上运行，使用的是工作区依赖的副本。如果它需要在 Pod 中添加或升级的包，请在沙箱外也安装一次。",
  remote_dependencies_missing: () =>
    "此对话的 Pod 无法在不运行脚本的情况下安装项目依赖。打开终端，或在计划模式之外运行命令，即可安装。",
  remote_dependencies_installing: () => "正在此对话的 Pod 中安装项目依赖。按 Ctrl+C 可跳过。",
  remote_outside_unavailable: () => "此服务器自身没有沙箱，因此无法在对话的 Pod 之外运行命令。",
  checkout_failed: ({ reason }) => `无法创建隔离的工作副本，工作区未被改动。${reason}`,
  checkout_disk_full: ({ path }) =>
    `${path} 所在的磁盘已满，无法创建隔离的工作副本，工作区未被改动。请释放空间，或删除不再需要的隔离对话。`,
  checkout_not_found: ({ path }) => `此对话的隔离工作副本 ${path} 已不存在。请新建对话。它的提交仍在其分支上。`,
  checkout_branch_not_found: ({ branch }) => `工作区的仓库中没有名为 ${branch} 的分支。`,
  checkout_branch_requires_isolation: () => "只有在新建隔离对话时才能选择基础分支。",
  checkout_dependencies_reinstalled: ({ paths }) =>
    `工作区重新安装了 ${paths}，因此本对话的沙箱已重启，后台进程随之结束。除非本对话改动过自己的依赖，否则它现在使用工作区的新依赖。如果与这里的锁文件不符，请重新安装。`,
  checkout_dependencies_changing: () => "此隔离对话所共用的工作区依赖正在变动。请在安装完成后重试。",
  checkout_limit_reached: ({ limit }) => `你已有 ${limit} 个隔离对话，达到上限。请删除不再需要的对话。`,
  chat_isolation_fixed: () => "发送第一条消息后，无法再更改对话是否隔离。请新建对话。",
};

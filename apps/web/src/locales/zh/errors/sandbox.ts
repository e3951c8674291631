import type { ErrorTranslations, SANDBOX_ERRORS } from "@glassbox/protocol";

export const sandboxErrors: ErrorTranslations<typeof SANDBOX_ERRORS> = {
  sandbox_disabled: () => "GLASSBOX_SANDBOX 关闭了沙箱。",
  sandbox_platform_unsupported: () => "沙箱只能在 Linux 和 macOS 上运行。",
  sandbox_packages_missing: ({ packages }) => `沙箱需要 ${packages.join(" 和 ")}。`,
  sandbox_bubblewrap_outdated: ({ reason }) => `bubblewrap 版本过旧。${reason}`,
  sandbox_blocked_by_apparmor: ({ reason }) => `AppArmor 不允许 bubblewrap 创建沙箱。${reason}`,
  sandbox_start_failed: ({ reason }) => `沙箱未能启动：${reason}`,
  sandbox_engine_missing: ({ engine }) => `未安装 ${engine}。`,
  sandbox_image_node_outdated: ({ image, minVersion }) => `容器镜像 ${image} 中的 Node.js 低于 ${minVersion}。`,

  sandbox_hint_enable: () => "取消设置该变量后，命令无需批准即可运行。",
  sandbox_hint_use_wsl: () => "在 Windows 上，请在 WSL2 中运行 Glassbox。",
  sandbox_hint_run_command: ({ command }) => `请运行：${command}`,
  sandbox_hint_install_packages: ({ packages }) => `请安装 ${packages.join(" 和 ")}。`,
  sandbox_hint_update_bubblewrap: () => "请升级到 0.10，或支持 --bind-fd 的版本。",
  sandbox_hint_allow_user_namespaces: () =>
    "请允许非特权用户命名空间（sysctl user.max_user_namespaces）。若在容器中运行，启动容器时也必须允许。",
  sandbox_hint_run_doctor: () => "请排除上述原因，然后运行 `glassbox doctor` 重试。",
  sandbox_hint_install_engine: () => "请安装它，或取消设置 GLASSBOX_SANDBOX。",
  sandbox_hint_image_requirements: ({ minVersion }) =>
    `请确认 GLASSBOX_CONTAINER_IMAGE 指定的镜像包含 Node.js ${minVersion} 或更高版本、bash 和 git。`,

  runner_start_failed: ({ backend, exitStatus, stderr }) =>
    `${backend} 运行器在启动时退出（退出状态 ${exitStatus}）${stderr ? `：${stderr}` : "，stderr 为空。"}`,
  runner_exited: () => "沙箱的运行器已退出，其进程也已结束。下一次调用会启动新的运行器。",
  runner_operation_timed_out: ({ operation, seconds }) => `操作 ${operation} 在 ${seconds} 秒后超时。`,
  sandbox_workspace_start_failed: ({ reason }) => `沙箱未能在此工作区中启动：${reason}`,
  sandbox_path_unsupported: ({ path }) => `在 macOS 上，沙箱中的路径不能包含 [、]、* 或 ?：${path}`,
  sandbox_closed: () => "Glassbox 正在关闭。",
  sandbox_restarted: () => "所有者更改了沙箱的目录，沙箱已重启。请重试。",
  sandbox_directory_replaced: () => "沙箱的某个目录已被替换，沙箱已重启。请重试。",
  sandbox_restarted_for_protection: () => "为保护新出现的仓库或硬链接，沙箱已重启，其进程已结束。",
  sandbox_memory_limit_exceeded: ({ mebibytes }) =>
    `已终止：沙箱超出了 ${mebibytes} MiB 的内存上限。所有者可以用 GLASSBOX_SANDBOX_MEMORY_MB 提高上限。`,
  sandbox_process_limit_exceeded: ({ maxCount }) =>
    `已终止：沙箱超出了 ${maxCount} 个进程的上限。所有者可以用 GLASSBOX_SANDBOX_PROCESSES 提高上限。`,
  sandbox_temp_limit_exceeded: ({ directories, mebibytes }) =>
    `沙箱中 ${directories.join("、")} 的上限各为 ${mebibytes} MiB。请改用位于磁盘上的 $TMPDIR。所有者可以用 GLASSBOX_SANDBOX_TMP_MB 提高上限。`,
  sandbox_hard_links_copied: ({ paths, omittedCount }) =>
    `以下文件已替换为副本，以免命令通过硬链接改动工作区之外或 .git 中的文件：${paths.join("、")}${omittedCount ? `，另有 ${omittedCount} 个` : ""}。`,
  output_encoding_guessed: ({ encodings }) =>
    `部分输出不是 UTF-8，已按推测的编码 ${encodings.join("、")} 解码。如果是乱码，请用 iconv -f 编码名 转换。`,
  output_not_utf8: () =>
    "部分输出不是有效的 UTF-8，显示为 \ufffd。它可能是二进制数据、在字符中间被截断，或使用了其他编码。",
  sandbox_git_symlink_restored: () => "命令不能改动 .git，因此它的符号链接已恢复。",
  sandbox_git_history_restored: ({ names }) =>
    `git 运行钩子期间，以下内容被删除或覆盖，现已恢复：${names.join("、")}。`,
  sandbox_git_backup_failed: ({ reason }) =>
    `无法在运行钩子前备份仓库的对象，因此未运行 git：${reason}。可以在 Glassbox 之外运行它。`,
  sandbox_git_ref_rewound: ({ ref, commit }) =>
    `git 运行钩子期间，${ref} 丢失了提交。它原先指向 ${commit}，该提交仍然存在。`,
  sandbox_unavailable: () => "沙箱已停止工作，命令未运行。再次调用即可请求所有者批准。",
  sandbox_root_missing: () => "工作区目录已被移动或删除。请告知用户并停止。",
  sandbox_root_is_symlink: ({ path }) => `${path} 已被替换为符号链接。请恢复该目录，或把链接的目标作为工作区打开。`,

  process_not_found: ({ id }) => `进程 ${id} 不存在。它已随沙箱结束，或 ID 有误。`,
  process_requires_owner: () => "这台机器没有沙箱，因此只有所有者可以启动进程。",
  command_contains_nul: () => "命令不能包含 NUL 字符，因此未运行。",
  saved_output_not_found: ({ id }) => `没有保存 ${id} 的输出。请检查 ID，或重新运行命令。`,
  secret_mask_in_file: ({ mask, path }) =>
    `${mask} 是密钥的占位符，因此未作任何更改。如果 ${path} 中有该值，请重新读取文件并使用其中显示的占位符；否则请让代码读取变量，或用 grep 等命令复制这一行。`,
  secret_mask_ambiguous: ({ mask }) => `${mask} 在这些文件中的值不同，因此未作任何更改。请一次只改一个文件。`,
  secret_mask_in_nested_shell: ({ mask }) =>
    `${mask} 的值含有会被嵌套 shell 解释的字符，因此命令未运行。请通过变量（VALUE=${mask} sh -c 'use "$VALUE"'）或标准输入传递。`,
  secret_mask_in_command: ({ mask }) =>
    `${mask} 是密钥的占位符，因此命令未运行。请从文件加载该值（set -a; . ./.env），或用 edit_file 修改文件。`,

  sandbox_host_not_allowed: ({ host }) => `${host} 不是允许访问的主机。`,
  sandbox_host_resolves_locally: ({ host }) => `${host} 解析到了本机或链路本地地址。`,
  sandbox_port_not_listening: ({ port }) => `此工作区没有进程在监听端口 ${port}。`,
  url_scheme_unsupported: () => "只能打开 http 和 https URL。要打开本地文件，请先用后台命令启动服务器。",
  fetch_page_failed: ({ host, reason }) => `${host} 没有响应：${reason}`,
  fetch_page_too_large: ({ maxMebibytes }) => `响应超过 ${maxMebibytes} MiB。请用 curl 下载后搜索该文件。`,
  fetch_page_redirect_limit: ({ maxRedirects }) => `该 URL 的重定向超过 ${maxRedirects} 次。`,

  browser_not_found: ({ installCommand }) =>
    `这台机器没有 Chrome 或 Chromium。请${installCommand ? `运行 \`${installCommand}\`` : "安装 Google Chrome"}，或设置 GLASSBOX_BROWSER。在此之前可使用 curl。`,
  browser_unavailable_in_pod: () =>
    "服务器的 Pod 无法启动浏览器。要使用 browse，请设置 GLASSBOX_KUBERNETES_BROWSER_IMAGE（见 docs/kubernetes.md）。",
  browser_process_exited: ({ exitStatus, stderr }) =>
    `Pod 中的浏览器已退出（退出状态 ${exitStatus}）。下次调用会重新启动。${stderr}`,
  browser_launch_failed: ({ path, reason }) => `${path} 未能启动：${reason}\n可通过 GLASSBOX_BROWSER 指定其他浏览器。`,
  browser_server_not_running: () => "没有运行中的服务器。请用 run_command 的 background 启动，并检查其输出。",
  browser_port_not_listening: ({ port, openPorts }) =>
    `没有进程在监听端口${port ? ` ${port}` : ""}。${openPorts.length ? `已打开的端口：${openPorts.join("、")}。` : "请用 read_output 检查服务器。"}`,
  browser_element_not_found: ({ name }) => `没有名为 ${JSON.stringify(name)} 的可见元素。`,
  browser_upload_unreadable: ({ path }) => `${path} 不是工作区中不超过 16 MB 的普通文件。`,
  browser_upload_has_secret: ({ path }) => `${path} 含有密钥，不能上传。`,
  browser_file_input_not_found: () => "没有找到文件输入框。请用 click 指定打开文件选择器的元素。",
  browser_evaluation_timed_out: ({ seconds }) => `表达式未在 ${seconds} 秒内完成。`,
  browser_page_unresponsive: () => "页面没有响应，其脚本可能陷入了死循环。",
};

import type { DirectoryPurpose, ErrorTranslations, SETTINGS_ERRORS, VariableFormat } from "@glassbox/protocol";

const VARIABLE_FORMATS: Record<VariableFormat, string> = {
  url: "以 http:// 或 https:// 开头的 URL",
  urlList: "以 http:// 或 https:// 开头的 URL 列表",
  origin: "以 http:// 或 https:// 开头且不含路径的 URL",
  modelApi: " completions、responses、anthropic 或 text",
  sandbox: " os、docker、podman、kubernetes 或 none",
  seconds: "大于 0 且不超过 3600 的数字",
  megabytes: "不小于 1 的数字",
  count: "不小于 1 的整数",
  countOrZero: "不小于 0 的整数",
  namespace: " Kubernetes 命名空间的名称",
  issuer: "以 https:// 开头的 URL（本机回环地址可用 http://）",
  admissionRules: "以逗号分隔的规则，如 ada@example.com、@example.com 或 group:NAME",
  portRange: "形如 4710-4799 的范围",
};

const DIRECTORY_PURPOSES: Record<DirectoryPurpose, string> = {
  workspace: "用作工作区",
  template: "用作模板",
  grant: "授权给沙箱",
};

const formatForbiddenDirectory = (
  { path, purpose }: { path: string; purpose: DirectoryPurpose },
  reason: string,
): string => `${path} 不能${DIRECTORY_PURPOSES[purpose]}：${reason}。请选择项目目录。`;

export const settingsErrors: ErrorTranslations<typeof SETTINGS_ERRORS> = {
  variable_invalid: ({ name, value, format }) => `${name} 必须是${VARIABLE_FORMATS[format]}，而不是“${value}”。`,
  token_too_short: ({ name, minLength }) => `${name} 太容易被猜到，请至少使用 ${minLength} 个字符。`,
  home_not_writable: ({ path, errno }) =>
    `Glassbox 无法写入数据目录 ${path}（${errno}）。请修改其权限，或将 GLASSBOX_HOME 设为可写的目录。`,
  config_invalid: ({ path, reason }) => `请修正 ${path} 后重试：\n${reason}`,
  json_syntax_invalid: ({ line, column, problem }) => `第 ${line} 行第 ${column} 列有 JSON 语法错误（${problem}）。`,
  settings_file_unreadable: ({ errno }) => `无法读取该文件（${errno}）。`,
  settings_file_utf16: () => "该文件的编码是 UTF-16，请另存为 UTF-8。",
  settings_file_not_utf8: () => "该文件的编码不是 UTF-8，请另存为 UTF-8。",
  settings_file_cr_line_endings: () => "该文件使用 CR 换行符，请改用 LF 或 CRLF 保存。",
  settings_file_windows_assignment: ({ name }) =>
    `${name} 使用了 Windows shell 的语法。请写成 ${name}=值，去掉 "set" 或 "$env:"。`,

  model_not_configured: () => "尚未设置模型。请在页面中选择，或设置 OPENAI_MODEL、OPENAI_BASE_URL 和 OPENAI_API_KEY。",
  chat_model_removed: () => "此对话的模型已被移除，请在输入框下方另选一个。",
  saved_model_not_found: ({ name, available }) => `没有模型 ${name}。可用的模型：${available.join("、") || "无"}。`,
  model_header_empty: ({ name }) => `请填写请求头 ${name} 的值。`,
  model_key_from_environment: () => "此接口地址的密钥由 OPENAI_API_KEY 设置。请修改该变量，然后重启 Glassbox。",

  workspace_not_found: () => "工作区不存在，或你无权查看。请另选一个。",
  workspace_directory_not_found: ({ path }) => `目录 ${path} 不存在。请检查路径，或先创建它。`,
  workspace_directory_inaccessible: ({ path, errno }) => `无法使用目录 ${path}（${errno}）。请选择可读写的目录。`,
  workspace_directory_exists: ({ path }) => `${path} 已存在。请换一个名称，或将其作为已有目录打开。`,
  workspace_directory_is_file: ({ path }) => `${path} 是文件，请选择目录。`,
  directory_contains_user_home: (params) => formatForbiddenDirectory(params, "它包含你的主目录"),
  directory_contains_glassbox_home: (params) =>
    formatForbiddenDirectory(params, "它包含 Glassbox 的数据（GLASSBOX_HOME）"),
  directory_inside_glassbox_home: (params) =>
    formatForbiddenDirectory(params, "它属于 Glassbox 的数据（GLASSBOX_HOME）"),
  zip_too_many_files: ({ maxCount }) => `一个 zip 最多包含 ${maxCount} 个文件。请改用 git。`,

  grant_not_found: ({ kind, value }) => `此工作区没有针对 ${value} 的 ${kind} 授权。`,
  grant_host_invalid: ({ value }) => `${value} 不是有效的主机名。请填写如 api.example.com 或 *.example.com。`,
  grant_host_is_port: ({ port }) => `${port} 是端口号，不是主机名。如需允许，请选择“端口”类型。`,
  grant_port_invalid: ({ value }) => `${value} 不是有效的端口。请填写如 5432 或 db.lan:5432。`,
  grant_port_host_missing: ({ value, example }) => `${value} 缺少主机。请把主机写在两个端口之间，如 ${example}。`,
  grant_port_in_use: ({ port, existing }) => `沙箱内的端口 ${port} 已由授权 ${existing} 转发。请先移除该授权。`,
  grant_port_privileged: ({ example }) => `沙箱内的端口不能小于 1024。请在前面加上一个端口，如 ${example}。`,
  grant_directory_in_workspace: ({ path }) => `${path} 已经是工作区的一部分。`,
  grant_variable_reserved: ({ name }) => `${name} 由 Glassbox 设置，不能授权。`,
  grant_variable_invalid: () => "只需填写变量名，其值来自启动 Glassbox 的环境。",
  grant_variable_unset: ({ name }) => `Glassbox 的环境中没有 ${name}。请在 shell 或 GLASSBOX_HOME/.env 中设置后重启。`,
  grant_command_invalid: () => "规则必须是一条简单命令，如 npm test。以 * 结尾可允许更多参数。",

  web_search_query_invalid: ({ maxLength }) => `query 必须是 1 到 ${maxLength} 个字符的字符串。`,
  web_search_unreachable: ({ host }) => `${host} 上的搜索服务没有响应。`,
  web_search_response_invalid: ({ status }) =>
    `搜索服务返回了状态码 ${status}，且没有 JSON 结果。请在 SearXNG 设置的 search.formats 中加入 json。`,
};

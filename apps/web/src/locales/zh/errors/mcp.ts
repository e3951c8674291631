import type { ErrorTranslations, MCP_ERRORS } from "@glassbox/protocol";

export const mcpErrors: ErrorTranslations<typeof MCP_ERRORS> = {
  mcp_config_invalid: () => '服务器需要 "command"（"args" 为列表）或 "url"。',
  mcp_directory_not_found: ({ path }) => `服务器的 cwd（${path}）不存在。`,
  mcp_command_not_found: ({ command }) => `找不到命令 ${command}。`,
  mcp_sandbox_required: () =>
    ".mcp.json 中的命令只能在沙箱中运行，但沙箱不可用。如需在沙箱外运行，请在“设置 → 工具”中添加它。",
  mcp_variable_not_set: ({ name }) => `服务器配置使用了变量 ${name}，但 Glassbox 的环境中没有设置它。`,
  mcp_file_unusable: ({ maxBytes }) => `它必须是工作区内的普通文件，且不超过 ${maxBytes} 字节。`,
  mcp_connection_failed: ({ reason, stderr }) => `连接服务器失败：${reason}\n${stderr}`.trim(),
  mcp_connection_closed: ({ lastError, stderr }) => `服务器关闭了连接。${lastError}\n${stderr}`.trim(),
  mcp_request_failed: ({ server, reason }) => `向 MCP 服务器 ${server} 发送的请求失败：${reason}`,
  mcp_server_not_ready: ({ server }) => `MCP 服务器 ${server} 未连接。可在“设置 → 工具”中查看其状态。`,
  mcp_name_in_use: ({ name }) => `config.json 中已有名为 ${name} 的服务器。`,
  mcp_server_changed: ({ name }) => `服务器 ${name} 在显示之后已被修改，请重新查看。`,
  mcp_sign_in_required: () => "该服务器需要授权。所有者可在“设置 → 工具”中登录。",
  mcp_sign_in_failed: ({ reason }) => `登录失败：${reason}`,
  mcp_sign_in_not_pending: () => "此地址不属于正在进行的登录。请重新点击“登录”。",
  mcp_prompt_argument_missing: ({ name, usage }) => `该提示词需要参数 ${name}。用法：${usage}`,
  mcp_content_too_long: ({ name, maxLength }) =>
    `加入 ${name} 后，消息中的 MCP 资源和提示词超过了 ${maxLength} 个字符。`,
  mcp_answer_invalid: ({ field, expected }) => `${field} 需要如下形式的值：${expected}`,
};

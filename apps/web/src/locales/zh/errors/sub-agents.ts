import type { ErrorTranslations, SUB_AGENT_ERRORS } from "@glassbox/protocol";

export const subAgentErrors: ErrorTranslations<typeof SUB_AGENT_ERRORS> = {
  agent_field_invalid: ({ field }) => `字段 ${field} 缺失或无效，因此未使用该智能体。`,
  agent_fields_unsupported: ({ fields }) => `该智能体的以下字段不起作用：${fields.join("、")}。`,
  agent_tools_unsupported: ({ tools }) => `该智能体不会获得以下工具：${tools.join("、")}。`,
  agent_model_unavailable: ({ model }) => `对话所用的服务商下没有已保存的模型 ${model}，因此该智能体使用对话的模型。`,
  agent_not_found: ({ name, available }) => `没有名为 ${name} 的智能体。现有：${available.join("、")}。`,
  agent_has_no_tools: ({ name }) => `智能体 ${name} 列出的工具均不可用。`,
  agent_git_denied: () => "子智能体只能用 git 读取。它的文件会自动合并，由主智能体提交。",
  agent_merge_failed: ({ path, reason }) => `子智能体的更改未能全部合并。${reason}它的文件已保存在 ${path}。`,
  agent_files_saved: ({ paths }) => `子智能体的更改无法合并。它的文件已保存在 ${paths.join("、")}。`,
  agent_files_not_mergeable: ({ paths }) => `以下文件过大，或正被运行中的进程打开：${paths.join("、")}。`,
};

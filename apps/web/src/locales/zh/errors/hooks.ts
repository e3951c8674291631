import type { ErrorTranslations, HOOK_ERRORS } from "@glassbox/protocol";

export const hookErrors: ErrorTranslations<typeof HOOK_ERRORS> = {
  definition_problems: ({ problems }) => problems,
  hook_settings_invalid: ({ reason }) => `该文件不是有效的 JSON 对象，其中的钩子不会运行：${reason}`,
  hook_invalid: ({ field }) => `${field} 缺失或无效，因此有一个钩子不会运行。`,
  hook_event_unsupported: ({ event }) => `不支持 ${event} 事件的钩子。`,
  hook_type_unsupported: ({ event, type }) => `类型为 ${type} 的 ${event} 钩子不会运行，仅支持 shell 命令。`,
  hooks_outside_workspace: () => "这些钩子不会运行，因为其文件位于工作区及其沙箱之外。",
  hooks_disabled: () => "已设置 disableAllHooks，因此不运行任何钩子。",
  hook_matcher_timed_out: () => "计算钩子的 matcher 或 if 字段时超时，请简化其模式。",
  hook_denied_call: ({ reason }) => `项目的钩子阻止了此调用。${reason}`,
  hook_not_run: ({ reason }) => `钩子未能完成：${reason}`,
  hook_input_not_applicable: ({ input }) => `它要求改用此输入：${input}`,
  hook_failed: ({ exitCode }) => `钩子运行失败，退出码为 ${exitCode}。`,
  hook_output_invalid: ({ field }) => `钩子输出的 JSON 无效${field && `（${field}）`}。`,
  hook_stopped_turn: ({ reason }) => `钩子结束了本轮。${reason}`,
  hook_continuation_limit: ({ count }) => `已继续 ${count} 次，钩子仍要求智能体继续。`,
};

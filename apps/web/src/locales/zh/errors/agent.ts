import type { AGENT_ERRORS, ErrorTranslations } from "@glassbox/protocol";
import { argumentErrors } from "./arguments.ts";
import { contextWindowHints } from "./model.ts";

const ABORT_LABELS = { stopped: "停止", interrupted: "中断" };

function formatTokens(tokens: number): string {
  return Math.round(tokens).toLocaleString("zh");
}

function formatExitStatus({ exitCode, isTimeout }: { exitCode: number | null; isTimeout: boolean }): string {
  return isTimeout ? "超时" : `退出码 ${exitCode}`;
}

export const agentErrors: ErrorTranslations<typeof AGENT_ERRORS> = {
  usage_limit_reached: ({ limit, max }) =>
    ({
      steps: `本轮已达到 ${max} 步的上限。`,
      chatTokens: `下一个请求将超出此对话 ${formatTokens(max)} token 的上限。`,
      chatCost: `下一个请求将超出此对话 $${max} 的上限。`,
      dayTokens: `下一个请求将超出今天所有对话合计 ${formatTokens(max)} token 的上限。`,
      dayCost: `下一个请求将超出今天所有对话合计 $${max} 的上限。`,
    })[limit],
  token_budget_reached: ({ tokenBudget }) => `下一个请求将超出本轮 ${tokenBudget} token 的预算。请提高预算后继续。`,
  chat_exceeds_context_window: ({ requestTokens, windowTokens, server }) =>
    `对话（约 ${formatTokens(requestTokens)} token）已超出 ${formatTokens(windowTokens)} 的上下文窗口。\n${server ? contextWindowHints[server] : "请新建对话，或选择窗口更大的模型。"}`,
  loop_detected: () => "模型一直重复相同的步骤且结果不变。请告诉它换一种方法。",
  response_truncated: () => "回复达到模型的输出上限，已被截断。",
  response_call_not_parsed: () => "模型把工具调用写成了无法解析的文本，因此没有执行。",
  response_empty: () => "模型没有给出回答就结束了本轮。",
  images_rejected: ({ reason }) => `服务商可能拒绝了某张图片，将去掉它后重新发送。${reason}`,
  retry_delay_too_long: ({ reason, minutes }) => `${reason}\n服务商要求 ${minutes} 分钟后再重试。`,
  sub_agent_request_limit: ({ requestCount }) => `已达到 ${requestCount} 次请求的上限。`,
  replay_diverged: ({ tool, path, actual, expected }) => {
    const difference = actual === expected ? "得到的内容与录制不同" : `的结果是“${actual}”，而录制中是“${expected}”`;
    return `回放已停止：${tool}${path ? `（${path}）` : " "}${difference}。其余录制的回复不再适用。`;
  },

  denied_in_plan_mode: () => "已拒绝：规划模式不允许任何修改。",
  denied_write_in_plan_mode: () => "部分操作被拒绝：规划模式下命令不能修改文件。",
  denied_by_user: ({ userName = "用户", note }) =>
    note ? `${userName} 已拒绝，并留言：${note}` : `${userName} 已拒绝。`,
  denied_unattended: ({ action, targets }) => {
    const subject = {
      host: `连接 ${targets.join("、")} `,
      hooks: `运行已变更的钩子（${targets.join("、")}）`,
      git: "此 git 调用",
      outside: "在沙箱外运行",
      extension: "此 MCP 工具",
      change: "询问模式下的每项修改",
    }[action];
    return `已拒绝：${subject}需要批准，而本轮无人值守。`;
  },
  questions_unattended: () => "本轮无人值守，没有用户可以回答。",
  tool_not_found: ({ tool, available }) => `没有名为 ${tool} 的工具。可用的工具：${available.join("、")}。`,
  tool_arguments_truncated: () => "参数被截断，因此没有执行此调用。",
  tool_arguments_malformed: () => "参数不是有效的 JSON 对象，因此没有执行此调用。",
  tool_arguments_invalid: ({ issues }) => `参数无效。\n${issues}`,
  ...argumentErrors,
  tool_call_aborted: ({ outcome }) => `本轮已${ABORT_LABELS[outcome]}，因此此调用没有完成。`,
  tool_call_interrupted: () => "此调用被中断，可能只执行了一部分，也可能完全没有执行。",
  tool_call_not_started: () => "本轮在此调用之前被中断，因此它没有执行。",
  command_aborted: ({ outcome }) => `命令在完成前被${ABORT_LABELS[outcome]}。`,
  command_timed_out: () => "命令超时，已被终止。",
  process_output_not_text: ({ id }) => `进程 ${id} 的输出不是文本。`,
  git_ls_files_failed: ({ output, exitCode }) => output || `git ls-files 失败（退出码 ${exitCode}），且没有输出。`,
  install_command_failed: (params) => `${params.command} 失败（${formatExitStatus(params)}）。`,
  scaffold_generator_failed: (params) => `生成器失败，因此没有创建任何文件（${formatExitStatus(params)}）。`,
  template_not_found: ({ name, available }) => `没有名为 ${name} 的模板。可用的模板：${available.join("、")}。`,
  package_specifier_invalid: ({ specifier }) => `${JSON.stringify(specifier)} 不是包名，因此没有安装任何内容。`,
  package_manifest_not_found: ({ cwd }) => `${JSON.stringify(cwd)} 中没有 package.json 或其他项目清单。`,
  package_manifest_ambiguous: ({ paths }) => `无法确定这些包属于 ${paths.join(" 还是 ")}，因此没有安装任何内容。`,
  package_manifest_unsupported: () => "无法自动向此项目的清单添加包，需要手动编辑清单。",
  task_attempts_exhausted: ({ title, maxAttempts }) => `“${title}”已失败 ${maxAttempts} 次，不能再重试。`,
  browse_step_failed: ({ step, reason }) => `${step ? `第 ${step} 步` : "打开页面"}失败：${reason}。`,
  fetch_host_denied: ({ reason, denial }) => `${reason}${denial}`,
  fetch_not_text: ({ contentType }) => `响应的类型是 ${contentType}，不是文本。`,
  fetch_http_error: ({ url, status, body }) => `${url} 返回了 HTTP ${status}。\n${body}`,
  fetch_offset_out_of_range: ({ offset, length }) => `偏移量 ${offset} 超出范围：页面只有 ${length} 个字符。`,
  external_tool_failed: ({ output }) => output,
  sub_agent_no_answer: ({ reason = "" }) => `子智能体没有给出回答就结束了。${reason}`,
};

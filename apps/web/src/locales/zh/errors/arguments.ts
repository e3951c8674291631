import type { ARGUMENT_ERRORS, ErrorTranslations } from "@glassbox/protocol";

const LENGTH_UNITS: Partial<Record<string, string>> = { string: " 个字符", array: " 项" };
const TYPE_LABELS: Partial<Record<string, string>> = {
  string: "字符串",
  number: "数字",
  integer: "整数",
  boolean: "布尔值",
  array: "数组",
  object: "对象",
};

export const argumentErrors: ErrorTranslations<typeof ARGUMENT_ERRORS> = {
  argument_unknown: ({ name, accepted }) => `此工具没有参数 ${name}。可用的参数：${accepted.join("、") || "无"}。`,
  argument_missing: ({ name }) => `缺少必填参数 ${name}。`,
  argument_type_invalid: ({ name, expected }) => `${name} 必须是${TYPE_LABELS[expected] ?? ` ${expected}`}。`,
  argument_value_invalid: ({ name, accepted }) => `${name} 必须是以下值之一：${accepted.join("、")}。`,
  argument_too_small: ({ name, type, limit, inclusive }) =>
    LENGTH_UNITS[type] && limit === 1
      ? `${name} 不能为空。`
      : `${name} ${inclusive ? "至少为" : "必须大于"} ${limit}${LENGTH_UNITS[type] ?? ""}。`,
  argument_too_large: ({ name, type, limit }) => `${name} 不能超过 ${limit}${LENGTH_UNITS[type] ?? ""}。`,
  argument_format_invalid: ({ name }) => `${name} 的格式无效。`,
  argument_script_too_long: ({ name }) => `${name} 过长，应先把内容写入文件。`,
  argument_not_literal: ({ name }) => `${name} 不能为空，也不能包含空格、引号或括号。`,
  argument_not_component: ({ name }) => `${name} 必须是组件名，例如 Login。`,
  argument_too_many_questions: ({ name }) => `${name} 最多只能包含三个问题。`,
  argument_fill_unpaired: ({ name }) => `${name} 中的 fill 和 with 必须同时给出。`,
};

import type { en } from "./en.ts";
import { approvals } from "./zh/approvals.ts";
import { attempts } from "./zh/attempts.ts";
import { chat } from "./zh/chat.ts";
import { diagram } from "./zh/diagram.ts";
import { drafts } from "./zh/drafts.ts";
import { embeddings } from "./zh/embeddings.ts";
import { encoding } from "./zh/encoding.ts";
import { errors } from "./zh/errors.ts";
import { files } from "./zh/files.ts";
import { git } from "./zh/git.ts";
import { inspector } from "./zh/inspector.ts";
import { languageServers } from "./zh/language-servers.ts";
import { merge } from "./zh/merge.ts";
import { notifications } from "./zh/notifications.ts";
import { panel } from "./zh/panel.ts";
import { plan } from "./zh/plan.ts";
import { pullRequest } from "./zh/pull-request.ts";
import { restore } from "./zh/restore.ts";
import { setup } from "./zh/setup.ts";
import { shell } from "./zh/shell.ts";
import { steps } from "./zh/steps.ts";
import { team } from "./zh/team.ts";
import { terminal } from "./zh/terminal.ts";

export const zh: typeof en & { errorFormatters: typeof errors } = {
  errorFormatters: errors,
  close: "关闭",
  copy: "复制",
  copied: "已复制",
  loading: "加载中…",
  save: "保存",
  otherLanguage: "English",
  ...shell,
  ...setup,
  ...chat,
  ...approvals,
  ...attempts,
  ...diagram,
  ...drafts,
  ...embeddings,
  ...encoding,
  ...files,
  ...git,
  ...inspector,
  ...languageServers,
  ...merge,
  ...notifications,
  ...panel,
  ...plan,
  ...pullRequest,
  ...restore,
  ...steps,
  ...team,
  ...terminal,
};

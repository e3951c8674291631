import { approvals } from "./en/approvals.ts";
import { attempts } from "./en/attempts.ts";
import { chat } from "./en/chat.ts";
import { diagram } from "./en/diagram.ts";
import { drafts } from "./en/drafts.ts";
import { embeddings } from "./en/embeddings.ts";
import { encoding } from "./en/encoding.ts";
import { files } from "./en/files.ts";
import { git } from "./en/git.ts";
import { inspector } from "./en/inspector.ts";
import { languageServers } from "./en/language-servers.ts";
import { merge } from "./en/merge.ts";
import { notifications } from "./en/notifications.ts";
import { panel } from "./en/panel.ts";
import { plan } from "./en/plan.ts";
import { pullRequest } from "./en/pull-request.ts";
import { restore } from "./en/restore.ts";
import { setup } from "./en/setup.ts";
import { shell } from "./en/shell.ts";
import { steps } from "./en/steps.ts";
import { team } from "./en/team.ts";
import { terminal } from "./en/terminal.ts";

export const en = {
  close: "Close",
  copy: "Copy",
  copied: "Copied",
  loading: "Loading…",
  save: "Save",
  otherLanguage: "中文",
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

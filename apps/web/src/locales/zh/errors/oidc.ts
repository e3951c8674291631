import type { ErrorTranslations, OIDC_ERRORS } from "@glassbox/protocol";

export const oidcErrors: ErrorTranslations<typeof OIDC_ERRORS> = {
  oidc_variable_missing: ({ name }) => `单点登录还需要设置变量 ${name}。`,
  oidc_provider_failed: ({ reason }) =>
    `向身份提供方发出的请求失败：${reason}。请重试，或请所有者检查 GLASSBOX_OIDC_* 变量。`,
  oidc_provider_refused: ({ reason }) => `身份提供方拒绝了这次登录：${reason}。`,
  oidc_state_mismatch: () => "这次登录不是在此标签页中发起的，或已经结束。请重新登录。",
  oidc_account_not_allowed: ({ account }) =>
    `账号 ${account} 无权访问这个 Glassbox。请向所有者要一个邀请链接，再点击你的名字关联该账号。`,
  oidc_account_in_use: ({ account }) => `账号 ${account} 已关联到其他用户。`,
  oidc_user_already_linked: ({ account }) => `你已关联账号 ${account}。所有者可以解除该关联。`,
};

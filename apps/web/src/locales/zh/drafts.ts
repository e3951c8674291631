export const drafts = {
  drafts: {
    attachmentMissing: "此浏览器中已找不到某个附件。请移除后重新添加。",
    workspaceMissing: "此草稿的工作区已不可用。再次发送将在 {{workspace}} 中开始。",
    filesWithBranch: "从 {{branch}} 开始的对话不会包含附件。请改从当前文件开始，或在对话中再添加附件。",
    planEdits: "我修改了计划，请以此版本为准：",
    unread: "尚未读取。对话继续时，智能体会收到这条消息。",
    unsaved: "尚未保存",
    confirmClose: "你输入的内容尚未保存。",
    keepEditing: "继续编辑",
    closeUnsaved: "不保存并关闭",
  },
  invitation: {
    forOtherUser: "此链接属于其他人，尚未使用。你仍以 {{name}} 的身份登录。",
    stay: "保持登录",
    switch: "退出并使用此链接",
    confirmSwitch: "确认：你的草稿将被删除，再次登录需要新链接",
    replacesLink: "{{name}} 有一个尚未使用的邀请。生成新链接后，之前的链接将失效。",
    chatHidden: "受邀者看不到此对话：它是私密对话，或不在所选的工作区中。",
    revoke: "撤销邀请",
    confirmRevoke: "确认：{{name}} 尚未使用的链接将失效",
  },
};

export const drafts = {
  drafts: {
    attachmentMissing: "An attachment is no longer stored in this browser. Remove it and attach it again.",
    workspaceMissing: "This draft's workspace is no longer available. Send it again to start in {{workspace}}.",
    filesWithBranch:
      "A chat that starts from {{branch}} would not have the attached files. Start from the current files, or attach them in the chat.",
    planEdits: "I have edited the plan. Continue from this version:",
    unread: "Not read yet. The agent gets it when the chat continues.",
    unsaved: "Not saved",
    confirmClose: "What you typed has not been saved.",
    keepEditing: "Keep editing",
    closeUnsaved: "Close without saving",
  },
  invitation: {
    forOtherUser: "This link is for someone else, and has not been used. You are still signed in as {{name}}.",
    stay: "Stay signed in",
    switch: "Sign out and use the link",
    confirmSwitch: "Confirm: your drafts are deleted, and you need a new link to return",
    replacesLink: "{{name}} has an unused invitation. A new link replaces it, and the earlier one stops working.",
    chatHidden: "The invitee will not see this chat: it is private, or outside the selected workspaces.",
    revoke: "Revoke the invitation",
    confirmRevoke: "Confirm: the unused link for {{name}} stops working",
  },
};

export const notifications = {
  notifications: {
    title: "通知",
    hint: "当你在其他窗口时，若一轮结束或需要你处理，会发出通知。标签页的标题和图标也会变化。",
    events: { ended: "本轮已结束。", asking: "智能体正在等待你的答复。" },
    unread: "未读",
    enable: "本轮结束时通知我",
    desktop: "显示桌面通知",
    sound: "未显示桌面通知时播放提示音",
    unavailable: "此浏览器只允许在 HTTPS 或 localhost 下显示桌面通知。",
    denied: "桌面通知已在此浏览器的网站设置中被禁止。",
  },
};

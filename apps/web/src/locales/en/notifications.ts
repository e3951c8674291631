export const notifications = {
  notifications: {
    title: "Notifications",
    hint: "When a turn ends or needs you while you are in another window. The tab's title and icon also change.",
    events: { ended: "The turn has ended.", asking: "The agent is waiting for your answer." },
    unread: "Unread",
    enable: "Notify me when the turn ends",
    desktop: "Show a desktop notification",
    sound: "Play a sound if no desktop notification is shown",
    unavailable: "This browser allows desktop notifications only over HTTPS or on localhost.",
    denied: "Desktop notifications are blocked in this browser's settings for the site.",
  },
};

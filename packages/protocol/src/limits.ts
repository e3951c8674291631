/** In UTF-16 code units. */
export const MAX_MESSAGE_LENGTH = 500_000;

/** The size limit of one serialized command. The largest commands carry an exported chat. */
export const MAX_COMMAND_BYTES = 32 * 1024 * 1024;

/** The length of the tail of a running command's output that is retained for display. */
export const MAX_LIVE_OUTPUT_LENGTH = 32_000;

/** High enough for a full day of work, and low enough to stop a loop that runs overnight. */
export const DEFAULT_USAGE_LIMITS = { steps: 200, chatTokens: 50e6, chatCost: 25, dayTokens: 250e6, dayCost: 100 };

export const MAX_TASK_COUNT = 50;
export const MAX_TASK_TITLE_LENGTH = 300;

/** The lowest image size limit among the providers. */
export const MAX_IMAGE_BYTES = 3_750_000;
export const MAX_IMAGE_COUNT = 6;
export const MAX_UPLOAD_BYTES = 16 * 2 ** 20;
export const UPLOAD_PART_BYTES = 2 ** 20;

/** How often the server pings each socket. */
export const HEARTBEAT_INTERVAL_MS = 4000;
/** A peer that has sent nothing for this long is shown as offline. */
export const SILENCE_TIMEOUT_MS = 10_000;

/** The text of a previewed page that is checked for secrets before its screenshot is sent. */
export const MAX_SCREENSHOT_TEXT_LENGTH = 200_000;

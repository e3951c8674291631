import { randomBytes } from "node:crypto";

const TEMP_NAME = /^(\.glassbox-[\da-f]{12}\.tmp|glassbox-[\da-f]{12}-tmp)$/;

/** Names a temporary file or directory in the workspace. */
export const createTempFileName = (): string => `.glassbox-${randomBytes(6).toString("hex")}.tmp`;

/** Like `createTempFileName`, but matches neither `.*` nor `*.tmp`, which formatters and linters commonly ignore. */
export const createVisibleTempName = (): string => `glassbox-${randomBytes(6).toString("hex")}-tmp`;

export const isTempName = (name: string): boolean => TEMP_NAME.test(name);

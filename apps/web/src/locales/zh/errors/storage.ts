import type { ErrorTranslations, STORAGE_ERRORS } from "@glassbox/protocol";

export const storageErrors: ErrorTranslations<typeof STORAGE_ERRORS> = {
  database_open_failed: ({ path, reason }) =>
    `无法打开数据库 ${path}：${reason}。请确认它可写且磁盘未满，或将 GLASSBOX_HOME 设为其他目录。`,
  database_too_new: ({ path }) => `数据库 ${path} 由更新版本的 Glassbox 写入。请先更新 Glassbox。`,

  deletion_not_recoverable: ({ paths, count }) =>
    `检查点无法恢复 ${paths.join("、")}${count > paths.length ? ` 等 ${count} 项` : ""}，因此未删除任何内容。`,
  deletion_contains_repository: ({ path }) => `${path} 包含 git 仓库，其历史无法恢复。未删除任何内容。`,
  trash_item_not_found: () => "此项已被恢复，或已不再保存。",
  trash_path_in_use: ({ path }) => `${path} 已存在，未被替换。请将其重命名后再恢复。`,
  trash_content_missing: ({ path }) => `文件已恢复，但不包括未保存的文件，例如 ${path}。`,

  checkpoint_failed: ({ reason }) => `无法先创建检查点，因此该步骤未运行：${reason}`,
  checkpoint_quota_exceeded: ({ quotaBytes }) => `运行器发送的文件内容超出了检查点配额（${quotaBytes} 字节）。`,
  checkpoint_scan_interrupted: () => "扫描文件期间沙箱反复重启。",
  checkpoint_content_evicted: () => "恢复期间，另一个 Glassbox 进程清除了此检查点的部分内容。",
  checkpoints_closed: () => "Glassbox 正在关闭，检查点不可用。",

  search_index_corrupt: () => "搜索索引已损坏，将会重建。请重新搜索。",
  embedding_dimension_mismatch: ({ storedCount, queryCount }) =>
    `模型返回了 ${queryCount} 维向量，但索引中的向量是 ${storedCount} 维。`,
};

import type { ClosestLines, ErrorTranslations, RUNNER_ERRORS } from "@glassbox/protocol";
import { documentErrors } from "./documents.ts";

function formatClosestLines({ lineRange, excerpt, invisibleCharacters = [] }: ClosestLines): string {
  if (!lineRange) return "文件中没有相似的内容，请先读取该文件。";
  const codePoints = invisibleCharacters.join("、");
  const warning = codePoints && `（其中包含不可见字符 ${codePoints}，缩短文本也许可以避开）`;
  return `最接近的是第 ${lineRange} 行，请从中原样复制${warning}：\n${excerpt}`;
}

export const runnerErrors: ErrorTranslations<typeof RUNNER_ERRORS> = {
  ...documentErrors,
  disk_full: () => "磁盘空间不足，未做任何更改。请释放一些空间。",
  file_permission_denied: () => "文件系统拒绝访问，未做任何更改。请用 ls -l 检查文件权限。",
  file_system_read_only: () => "该路径位于只读文件系统上，未做任何更改。",
  path_busy: () => "该路径受保护或正在使用，未做任何更改。",
  path_removed: () => "操作期间有文件或目录被删除。请列出文件后重试。",
  path_component_not_directory: () => "路径中的某一级是文件而不是目录。请列出文件，查找正确的路径。",
  symlink_loop: () => "路径中的符号链接形成循环，或在操作期间发生了变化。请用 ls -l 检查后重试。",
  file_name_too_long: () => "文件名过长，请换一个较短的名称。",
  runner_operation_aborted: () => "操作超时或已取消。",
  path_invalid_character: () => "路径包含 NUL 字符或不成对的代理项，文件名不能包含这些字符。",
  path_outside_workspace: ({ path }) => `${path} 在工作区之外。请使用相对于工作区的路径，不要以 / 开头。`,
  path_is_workspace_root: () => "该路径是工作区根目录。请指定其中的文件。",
  path_in_git_directory: ({ path }) => `${path} 属于 .git 目录，不能修改。`,
  directory_not_found: ({ path }) => `目录 ${path} 不存在。请列出文件，查找正确的名称。`,
  path_not_found: ({ path }) => `${path} 不存在。请列出文件，查找正确的名称。`,
  path_not_directory: ({ path }) => `${path} 不是目录。请指定一个目录。`,
  path_is_directory: ({ path }) => `${path} 是目录。请列出其中的文件，或指定其中一个。`,
  path_has_trailing_slash: ({ path }) => `${path} 以斜杠结尾，表示目录。请指定文件的完整路径，缺少的目录会自动创建。`,
  path_is_special_file: ({ path }) => `${path} 是管道、套接字或设备，不是普通文件。`,
  similar_name_exists: ({ path, candidates }) =>
    `${path} 不存在，但存在相似的名称：${candidates}。请使用准确的名称，或换一个明显不同的名称。`,
  file_is_binary: ({ path, size }) => `${path} 是二进制文件（${size}）。请用命令处理。`,
  image_too_large_to_read: ({ path, size, maxSize }) =>
    `图片 ${path} 的大小为 ${size}，上限为 ${maxSize}。请用命令生成较小的副本。`,
  read_offset_out_of_range: ({ path, lineCount }) => `${path} 只有 ${lineCount} 行。请使用较小的 offset。`,
  search_pattern_multiline: () => "搜索按行匹配，因此模式必须是单行。",
  search_pattern_invalid: ({ stderr }) => `ripgrep 无法解析该模式：${stderr}`,
  search_aborted: () => "搜索超时或已取消。请缩小路径范围。",
  file_too_large_to_edit: ({ path, size }) =>
    `${path} 的大小为 ${size}，只能修改不超过 16 MiB 的文件。请使用 sed 等命令。`,
  content_too_large: ({ path }) => `${path} 将超过 16 MiB。请用命令创建。`,
  upload_incomplete: ({ path }) => `${path} 的上传已中断，未保存任何内容。请重新上传。`,
  uploaded_file_too_large: ({ path }) => `${path} 超过 16 MiB。请直接将它复制到工作区目录。`,
  file_read_only: ({ path }) => `${path} 是只读文件。如需修改，请先对它运行 chmod u+w。`,
  file_not_read: ({ path }) => `${path} 已存在，但尚未读取。请先读取，以免丢失内容。`,
  file_partially_read: ({ path }) =>
    `只读取了 ${path} 的一部分，其余内容将会丢失。请先读完；如果某行过长，请使用 edit_file。`,
  file_changed_since_read: ({ path }) => `${path} 在上次读写之后已被修改。请重新读取，以免丢失更改。`,
  file_changed_since_opened: ({ path }) => `${path} 在你打开之后已被修改，因此未保存。请合并两个版本，或放弃你的修改。`,
  file_changed_during_write: ({ path }) => `${path} 在准备写入期间被修改，因此未写入。请重新读取后再试。`,
  hard_links_in_one_change: () => "其中两个路径是同一文件的硬链接。请只使用其中一个。",
  hard_link_loses_metadata: ({ path }) =>
    `${path} 在工作区之外有硬链接，且它的所有者或 ACL 无法复制到独立的文件，因此未做更改。`,
  hard_link_search_failed: ({ path, reason }) => `${path} 有硬链接，但查找失败（${reason}）。请使用命令。`,
  encoding_uncertain: ({ path, candidates }) =>
    `${path} 中的非 ASCII 文本太少，无法确定编码，此修改可能写入错误的字节，因此未做更改。请找出能正确显示该文件的编码（如 ${candidates.join("、")}），并通过 encoding 参数指定。`,
  encoding_mismatch: ({ path, encoding, detected }) =>
    `${path} 不是有效的 ${encoding} 文本，它可能是 ${detected}。请指定其他编码，或不指定。`,
  encoding_not_supported: ({ name, supported }) => `不支持编码 ${name}。可用的编码：${supported.join("、")}。`,
  editor_encoding_uncertain: ({ path }) =>
    `无法确定 ${path} 的编码，因此未保存。请选择能正确显示文本的编码，然后重新保存。`,
  text_lone_surrogate: () => "文本包含不成对的代理项（不完整的字符）。请重新发送完整的字符。",
  text_not_encodable: ({ path, encoding, characters }) =>
    `${path} 的编码是 ${encoding}，无法表示 ${characters}。请改用其他字符或转义，或用 iconv 转换该文件。`,
  move_into_itself: ({ path }) => `${path} 不能移动到自身或其子目录。请指定其他目标。`,
  move_destination_taken: ({ path }) => `${path} 已存在。请指定完整的新路径，并使用未被占用的名称。`,
  move_destination_exists: ({ path }) => `${path} 已存在。如需替换，请先删除。`,
  move_symlink_onto_target: ({ path, target }) =>
    `${path} 是指向 ${target} 的符号链接，移动会导致后者丢失。请改为删除该链接。`,
  directory_not_empty: ({ path }) => `目录 ${path} 不为空。请逐个删除其中的文件，或运行 rm -r 全部删除。`,
  edit_invalid_old_text: () => "old_text 为空或包含不完整的字符。请从文件中复制整行。",
  edit_texts_identical: () => "old_text 与 new_text 相同（换行符始终保持原样，不计入差异）。",
  edit_text_not_found: ({ path, ...closest }) => `${path} 中找不到 old_text。${formatClosestLines(closest)}`,
  edit_possibly_applied: ({ path, ...closest }) =>
    `${path} 中找不到 old_text，但已包含 new_text，此修改可能已经完成。${formatClosestLines(closest)}`,
  edit_already_applied: ({ path, line }) => `${path} 第 ${line} 行已经是 new_text，无需修改。`,
  edit_ambiguous: ({ path, matchCount, lines }) =>
    `old_text 在 ${path} 中出现 ${matchCount} 次（第 ${lines} 行）。请加上前后几行，或设置 replace_all。`,
  edit_inexact_ambiguous: ({ path, matchCount, lines }) =>
    `${path} 中没有与 old_text 完全一致的内容，但有 ${matchCount} 处近似匹配（第 ${lines} 行）。请读取目标位置，连同前后几行一起复制。`,
  edit_quote_mismatch: ({ line }) => `文件中的引号与发送的文本不同，且此修改涉及这些引号。请原样复制这一行：\n${line}`,
  edit_loses_invalid_bytes: ({ path, encoding }) =>
    `${path} 的修改范围内有无效的 ${encoding} 字节（显示为 \ufffd），修改会导致它们丢失。请缩小修改范围，或使用命令。`,
  edit_contains_placeholder: ({ path, placeholder }) =>
    `${placeholder} 是占位注释，会替换 ${path} 中的实际代码，因此未做更改。请写出完整内容，或用 edit_file 只修改不同的行；如需删除这些行，请去掉该注释。`,
  patch_rejected: ({ reason }) => `未修改任何文件。${reason}`,
  patch_missing_path: () =>
    '补丁没有为每个片段指明文件。请发送 unified diff：先写 "--- a/path" 和 "+++ b/path"，再写以 "@@" 开头的片段。',
  patch_invalid_header: ({ reason }) => `补丁中的文件头无效：${reason}`,
  patch_unsupported_operation: () => "补丁不能复制文件、创建符号链接，也不能修改权限或二进制文件。这部分请使用命令。",
  patch_rename_loses_metadata: ({ path }) =>
    `用补丁重命名 ${path} 会丢失它的所有者或 ACL。请先使用 move_file，再进行修改。`,
  patch_on_symlink: ({ path }) => `${path} 是符号链接。请使用 move_file 或 delete_file。`,
  patch_conflicting_sections: ({ path }) => `补丁对 ${path} 有两项相互冲突的操作。请分成两个补丁发送。`,
  patch_incomplete_deletion: ({ path }) => `${path} 的内容多于补丁要删除的部分。请先读取该文件。`,
  hunk_without_context: ({ path, hunkNumber }) =>
    `${path} 的第 ${hunkNumber} 个片段既没有上下文，也没有有效的行号。请在前后加上几行未修改的内容。`,
  hunk_not_found: ({ path, hunkNumber, ...closest }) =>
    `${path} 的第 ${hunkNumber} 个片段与文件不匹配。${formatClosestLines(closest)}`,
  hunk_ambiguous: ({ path, hunkNumber, matchCount, lines }) =>
    `${path} 的第 ${hunkNumber} 个片段匹配了 ${matchCount} 处（第 ${lines} 行）。请增加上下文。`,
  hunks_overlap: ({ path }) => `${path} 有两个片段修改了相同的行。请将它们合并。`,
  scaffold_project_exists: ({ path }) => `${path || "工作区"} 中已有项目。请直接使用它，或指定新目录。`,
  scaffold_empty: () => "模板没有生成任何文件。",
  scaffold_would_overwrite: ({ paths }) => `模板会覆盖 ${paths}，因此未创建任何文件。请指定新目录。`,
  route_file_syntax_error: ({ path, reason }) =>
    `${path} 无法解析为 JavaScript 或 TypeScript（${reason}），未做更改。请用 edit_file 添加路由。`,
  route_list_not_found: ({ path }) =>
    `${path} 中没有可识别的 React Router <Routes> 或路由对象，未做更改。请用 edit_file 添加路由。`,
  route_list_ambiguous: ({ path }) => `${path} 中有多个路由列表，未做更改。请用 edit_file 添加路由。`,
  route_without_list: ({ path }) => `${path} 只有一个路由，且不在列表中，未做更改。请用 edit_file 添加路由。`,
  route_import_missing: ({ path }) => `${path} 没有导入 Route，未做更改。请用 edit_file 添加路由。`,
  route_already_exists: ({ path, route }) => `${path} 中已有路由 ${route}，且指向其他组件。请用 edit_file 修改。`,
  route_component_name_taken: ({ component, source }) => `${component} 已从 ${source} 导入，未做更改。请换一个组件名。`,
};

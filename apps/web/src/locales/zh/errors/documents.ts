import type { DOCUMENT_ERRORS, ErrorTranslations } from "@glassbox/protocol";

export const documentErrors: ErrorTranslations<typeof DOCUMENT_ERRORS> = {
  document_damaged: ({ path, reason }) => `${path} 已损坏，或其格式与扩展名不符（${reason}）。需要另一份副本。`,
  document_encrypted: ({ path }) => `${path} 已加密。需要一份没有密码的副本。`,
  document_has_no_text: ({ path }) =>
    `${path} 没有文本：它是空白的，或由扫描图像组成。请使用 OCR，或将各页转换为图片文件。`,
  document_legacy_word: ({ path }) => `${path} 是 Word 97-2003 格式，无法读取。请另存为 .docx。`,
  document_too_large: ({ path, size, maxSize }) =>
    `${path} 太大，无法读取：大小为 ${size}，上限为 ${maxSize}。请用命令提取其中一部分。`,
  document_content_too_large: ({ path }) => `${path} 解压后太大，无法读取。请用命令提取其中一部分。`,
  document_parse_timeout: ({ path }) => `解析 ${path} 超时。请用命令提取其中一部分。`,
  notebook_damaged: ({ path }) => `${path} 已损坏，或不是第 4 版格式的笔记本。如需查看其 JSON，请以 UTF-8 编码读取。`,
  notebook_edit_outside_cells: ({ path }) =>
    `此编辑会修改 ${path} 中单元格源码以外的文本，因此未做任何更改。输出不可编辑，且每个单元格须以 [Cell: code] 这样的一行开头。`,
  notebook_would_be_invalid: ({ path }) =>
    `${path} 将不再是有效的笔记本，因此未做任何更改。请使用 edit_file，并按 read_file 显示的单元格文本编辑。`,
};

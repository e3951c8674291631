import { AppError } from "@glassbox/protocol";
import { type UnzipFileInfo, unzipSync } from "fflate";
import { OLE_SIGNATURE, readSignature } from "./formats.ts";

/** An encrypted .docx or .xlsx file is an OLE compound file that has a stream of this name. */
const ENCRYPTED_STREAM_NAME = Buffer.from("EncryptedPackage", "utf16le");
/** An OpenDocument file lists its encrypted entries here. */
const ODF_MANIFEST_PATH = "META-INF/manifest.xml";
/** Streams start at multiples of this size. */
const OLE_MINI_SECTOR_BYTES = 64;
/** The record that starts an .xls workbook's stream, as hexadecimal. A FilePass record follows it if it is encrypted. */
const WORKBOOK_HEADER = "0908100000060500";
const ENCRYPTED_WORKBOOK_HEADER = new RegExp(`^${WORKBOOK_HEADER}.{24}(?:86000000)?2f00`);

function isEncrypted(bytes: Buffer): boolean {
  for (let offset = 0; offset < bytes.length; offset += OLE_MINI_SECTOR_BYTES) {
    const header = bytes.toString("hex", offset, offset + 32);
    // Only the first header counts, since a later one belongs to an embedded document or is a coincidence.
    if (header.startsWith(WORKBOOK_HEADER)) return ENCRYPTED_WORKBOOK_HEADER.test(header);
  }
  return bytes.includes(ENCRYPTED_STREAM_NAME);
}

/**
 * Throws if an Office file is encrypted, or declares more than `maxXmlBytes` of XML. An archive that understates its
 * sizes reaches the process's memory limit instead.
 */
export function assertParsable(path: string, bytes: Buffer, maxXmlBytes: number): void {
  if (readSignature(bytes) === OLE_SIGNATURE) {
    if (isEncrypted(bytes)) throw new AppError("document_encrypted", { path });
    return;
  }
  let xmlBytes = 0;
  function countEntry({ name, originalSize }: UnzipFileInfo): boolean {
    if (name.endsWith(".xml")) xmlBytes += originalSize;
    return name === ODF_MANIFEST_PATH && xmlBytes <= maxXmlBytes;
  }
  const { [ODF_MANIFEST_PATH]: manifest = [] } = unzipSync(bytes, { filter: countEntry });
  if (Buffer.from(manifest).includes("encryption-data")) throw new AppError("document_encrypted", { path });
  if (xmlBytes > maxXmlBytes) throw new AppError("document_content_too_large", { path });
}

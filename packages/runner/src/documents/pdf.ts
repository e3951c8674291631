import { AppError } from "@glassbox/protocol";
import { getDocument, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
// Registers PDF.js's worker in this thread, so that it is bundled and not loaded by path.
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
import type { DocumentText, ParseRequest } from "./formats.ts";
import { joinTextItems } from "./pdf-content.ts";

const MAX_PAGE_BYTES = 64 * 2 ** 20;

/** Some fonts map Chinese characters to the Kangxi radicals that share their glyphs. */
const KANGXI_RADICAL = /[\u2f00-\u2fdf]/g;

interface Annotation {
  subtype: string;
  fieldName?: string;
  fieldValue?: string | string[] | null;
  contentsObj?: { str: string };
}

/** Comments and the values of form fields are not part of a page's content. */
function formatAnnotation({ subtype, fieldName, fieldValue, contentsObj }: Annotation): string[] {
  if (fieldValue?.length && fieldValue !== "Off") return [`[Form field] ${fieldName}: ${fieldValue}`];
  return contentsObj?.str && subtype !== "Popup" && subtype !== "Link" ? [`[Comment] ${contentsObj.str}`] : [];
}

async function readPageLines(page: PDFPageProxy): Promise<string[]> {
  const { items } = await page.getTextContent();
  const annotations: Annotation[] = await page.getAnnotations();
  const content = joinTextItems(items.filter((item) => "str" in item));
  return [content, ...annotations.flatMap(formatAnnotation)]
    .join("\n")
    .replace(KANGXI_RADICAL, (radical) => radical.normalize("NFKC"))
    .split(/[\r\n]+/)
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

interface DecompressionLimit {
  /** Rejects when the streams have expanded to more than `MAX_PAGE_BYTES` since `resetByteCount`. */
  exceeded: Promise<never>;
  resetByteCount(): void;
}

/** PDF.js has no such option. It would retry a failed stream with its own decompressor, so the stream stalls instead. */
function limitDecompression(path: string): DecompressionLimit {
  const { promise: exceeded, reject } = Promise.withResolvers<never>();
  let byteCount = 0;
  globalThis.DecompressionStream = class extends DecompressionStream {
    constructor(format: ConstructorParameters<typeof DecompressionStream>[0]) {
      super(format);
      const counter = new TransformStream<Uint8Array>({
        transform(chunk, controller) {
          byteCount += chunk.length;
          if (byteCount <= MAX_PAGE_BYTES) return controller.enqueue(chunk);
          reject(new AppError("document_content_too_large", { path }));
          return new Promise(() => {});
        },
      });
      Object.defineProperty(this, "readable", { value: this.readable.pipeThrough(counter) });
    }
  };
  return {
    exceeded,
    resetByteCount() {
      byteCount = 0;
    },
  };
}

async function readPages(
  { path, bytes, minLineCount, cMapDirectory }: ParseRequest,
  onPageStart: () => void,
): Promise<DocumentText> {
  const options = { data: new Uint8Array(bytes), cMapUrl: `${cMapDirectory}/`, useSystemFonts: true };
  const pdf = await getDocument(options).promise.catch((error: Error) => {
    throw error.name === "PasswordException" ? new AppError("document_encrypted", { path }) : error;
  });
  const lines: string[] = [];
  let pageCount = 0;
  // Each page adds one heading, so the counts are equal until a page has text.
  const hasText = (): boolean => lines.length > pageCount;
  while (pageCount < pdf.numPages && (lines.length < minLineCount || !hasText())) {
    onPageStart();
    const page = await pdf.getPage(++pageCount);
    const pageLines = await readPageLines(page);
    page.cleanup();
    lines.push(`[Page ${pageCount} of ${pdf.numPages}${pageLines.length ? "" : ": no text, blank or scanned"}]`);
    for (const line of pageLines) lines.push(line);
  }
  if (!hasText()) throw new AppError("document_has_no_text", { path });
  return { text: lines.join("\n"), isPartial: pageCount < pdf.numPages };
}

export function parsePdf(request: ParseRequest): Promise<DocumentText> {
  const { exceeded, resetByteCount } = limitDecompression(request.path);
  return Promise.race([exceeded, readPages(request, resetByteCount)]);
}

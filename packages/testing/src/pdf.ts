/** It is not embedded and has no Unicode map, so its text can be read only with PDF.js's character maps. */
const CHINESE_FONT = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font
/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>
/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]>>`;

/** `pages` has the lines of each page. The file has no cross-reference table, which readers rebuild. */
export function createPdf(pages: string[][], trailerEntries = ""): string {
  const objects = pages.flatMap((lines, index) => {
    const operators = lines.map((line) => `<${Buffer.from(line, "utf16le").swap16().toString("hex")}> Tj T*`);
    const content = `BT /F1 4 Tf 6 TL 10 780 Td ${operators.join(" ")} ET`;
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F1 3 0 R>>>>/Contents ${5 + 2 * index} 0 R>>`,
      `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    ];
  });
  const kids = pages.map((_, index) => `${4 + 2 * index} 0 R`).join(" ");
  const catalog = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]>>`,
    CHINESE_FONT,
  ];
  const body = [...catalog, ...objects].map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return `%PDF-1.4\n${body}trailer\n<</Root 1 0 R${trailerEntries}>>\n%%EOF\n`;
}

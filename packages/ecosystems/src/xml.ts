// Locates elements by their offsets, so that an edit leaves the rest of a document as it is.

/** A comment, a CDATA section, or a tag with the groups: end tag, name, empty element. */
const TOKEN = /<!--[\s\S]*?(?:-->|$)|<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<(\/?)([\w.:-]+)(?:\s[^<>]*?)?(\/?)>/g;

export interface XmlElement {
  contentStart: number;
  contentEnd: number;
}

/** Returns the elements at `path`, such as `project/build`, below `parent`. Empty-element tags are omitted. */
export function findElements(text: string, path: string, parent?: XmlElement): XmlElement[] {
  const offset = parent?.contentStart ?? 0;
  const openElements: { path: string; contentStart: number }[] = [];
  const elements: XmlElement[] = [];
  for (const { 0: tag, 1: isEnd, 2: name, 3: isEmpty, index } of text
    .slice(offset, parent?.contentEnd)
    .matchAll(TOKEN)) {
    if (!name || isEmpty) continue;
    if (isEnd) {
      const element = openElements.pop();
      if (element?.path === `/${path}`)
        elements.push({ contentStart: element.contentStart, contentEnd: offset + index });
    } else
      openElements.push({
        path: `${openElements.at(-1)?.path ?? ""}/${name}`,
        contentStart: offset + index + tag.length,
      });
  }
  return elements;
}

/** Returns "" if `parent` has no child `name`. */
export function readChildText(text: string, parent: XmlElement, name: string): string {
  const [child] = findElements(text, name, parent);
  return child ? text.slice(child.contentStart, child.contentEnd).trim() : "";
}

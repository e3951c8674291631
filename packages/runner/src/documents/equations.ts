// Writes an equation of Office Math (OMML) in one line, as in (a+b)/(2) or x^(2). mammoth has no support for equations.
import { type HTMLElement, parse } from "node-html-parser";

const EQUATION = /<m:oMath[ >].*?<\/m:oMath>/gs;

const listChildren = (element: HTMLElement, name: string): HTMLElement[] =>
  element.children.filter(({ rawTagName }) => rawTagName === `m:${name}`);

/** The result is escaped for XML, as the element's text is. */
function formatElement(element: HTMLElement): string {
  const name = element.rawTagName?.replace(/^m:/, "");
  const formatChildren = (childName: string): string[] => listChildren(element, childName).map(formatElement);
  function getProperty(propertyName: string, defaultValue: string): string {
    const [property] = listChildren(element, `${name}Pr`).flatMap((parent) => listChildren(parent, propertyName));
    return property?.rawAttributes["m:val"] ?? defaultValue;
  }

  if (name === "t") return element.rawText;
  if (name === "w:del") return "";
  if (name === "d")
    return (
      getProperty("begChr", "(") + formatChildren("e").join(getProperty("sepChr", "|")) + getProperty("endChr", ")")
    );
  if (name === "f")
    return `(${formatChildren("num")})${getProperty("type", "") === "noBar" ? " atop " : "/"}(${formatChildren("den")})`;
  if (name === "rad") return `(${formatChildren("e")})^(1/${formatChildren("deg").join("") || 2})`;
  if (name === "func") return `${formatChildren("fName")}(${formatChildren("e")})`;
  if (name === "m") return `[${formatChildren("mr").join("; ")}]`;
  if (name === "mr" || name === "eqArr") return formatChildren("e").join(", ");
  if (name === "limLow" || name === "limUpp")
    return `${formatChildren("e")}${name === "limLow" ? "_" : "^"}(${formatChildren("lim")})`;

  const content = element.children.map(formatElement).join("");
  if (name === "sub" || name === "sup") return content && `${name === "sub" ? "_" : "^"}(${content})`;
  if (name === "nary") return getProperty("chr", "∫") + content;
  if (name === "acc") return content + getProperty("chr", "\u0302");
  return name === "bar" ? `bar(${content})` : content;
}

/** Replaces each equation in a part of a .docx file with a run of text. */
export const convertEquations = (xml: string): string =>
  xml
    .replace(EQUATION, (equation) => `<w:r><w:t>[Equation: ${formatElement(parse(equation))}]</w:t></w:r>`)
    .replace(/<\/?m:oMathPara(?: [^>]*)?>/g, "");

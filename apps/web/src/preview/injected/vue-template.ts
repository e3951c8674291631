// Vue keeps no source locations at run time, so a rendered element is matched against its component's template.
import { type ElementNode, ElementTypes, NodeTypes, parse, type TemplateChildNode } from "@vue/compiler-dom";

/** What is known about a rendered element, or about a component's instance. */
export interface RenderedNode {
  /** The tag, or the component's name. */
  name: string;
  /** The attributes and props. A virtual node adds its `key`. */
  props: Record<string, unknown>;
  text: string;
  /** The number of sibling elements before it, and after it. */
  siblingCounts?: [before: number, after: number];
  /** The number of `v-for` lists before the one that rendered it, within its parent. */
  listIndex?: number;
  /** For an instance: its index among those of its component that the same template rendered, and their number. */
  occurrence?: { index: number; count: number };
  parent?: RenderedNode;
}

const MISMATCH_SCORE = -10;
const OCCURRENCE_SCORE = 5;
const BRANCH_DIRECTIVES = ["if", "else-if", "else"];

const normalizeName = (name: string): string => name.replaceAll("-", "").toLowerCase();
const removeWhitespace = (text: string): string => text.replace(/\s+/g, "");
const scoreCondition = (isMatch: boolean): number => (isMatch ? 1 : MISMATCH_SCORE);
const sumScores = (scores: number[]): number => scores.reduce((sum, score) => sum + score, 0);

const listElements = (nodes: TemplateChildNode[]): ElementNode[] =>
  nodes.filter((node) => node.type === NodeTypes.ELEMENT);

const hasDirective = ({ props }: ElementNode, ...names: string[]): boolean =>
  props.some(({ type, name }) => type === NodeTypes.DIRECTIVE && names.includes(name));

/** Whether `node` always renders exactly one element. */
const isFixed = (node: ElementNode): boolean =>
  node.tagType === ElementTypes.ELEMENT && !hasDirective(node, "for", ...BRANCH_DIRECTIVES);

/** Lists the literal text that `node` always renders. */
const listStaticTexts = ({ children }: ElementNode): string[] =>
  children.flatMap((child) => {
    if (child.type === NodeTypes.TEXT) return removeWhitespace(child.content) || [];
    return child.type === NodeTypes.ELEMENT && isFixed(child) ? listStaticTexts(child) : [];
  });

function scoreProp(prop: ElementNode["props"][number], { props }: RenderedNode): number {
  if (prop.type === NodeTypes.DIRECTIVE) {
    const argument = prop.arg?.type === NodeTypes.SIMPLE_EXPRESSION ? prop.arg.content : "";
    const propName = normalizeName(prop.name === "on" ? `on${argument}` : argument);
    return Number(Object.keys(props).some((name) => normalizeName(name) === propName));
  }
  const [expected, actual] = [prop.value?.content ?? "", String(props[prop.name] ?? "")];
  if (prop.name !== "class") return Number(prop.name in props && actual === expected);
  return sumScores((expected.match(/\S+/g) ?? []).map((name) => scoreCondition(actual.split(/\s+/).includes(name))));
}

function scorePosition(node: ElementNode, siblings: ElementNode[], rendered: RenderedNode): number {
  const { siblingCounts, listIndex, props } = rendered;
  const before = siblings.slice(0, siblings.indexOf(node));
  const countBefore = (...names: string[]): number =>
    before.filter((sibling) => hasDirective(sibling, ...names)).length;
  if (hasDirective(node, "for")) return listIndex === undefined ? 0 : listIndex === countBefore("for") ? 3 : 1;
  // The compiler numbers the branches among siblings, and uses the number as the key.
  if (hasDirective(node, ...BRANCH_DIRECTIVES)) return props.key === countBefore(...BRANCH_DIRECTIVES) ? 3 : -1;
  const sides = [before, siblings.slice(before.length + 1)];
  const isAtIndex = (side: ElementNode[], index: number): number =>
    siblingCounts && side.every(isFixed) ? (side.length === siblingCounts[index] ? 1 : -2) : 0;
  return sumScores(sides.map(isAtIndex));
}

/** `path` is the candidate followed by its ancestors, which end with the component's `<template>`. */
function scoreCandidate([node, ...ancestors]: ElementNode[], rendered: RenderedNode | undefined): number {
  const [parent] = ancestors;
  if (!node || !parent || !rendered) return 0;
  const text = removeWhitespace(rendered.text);
  const parentIndex = ancestors.findIndex(
    ({ tagType }) => tagType !== ElementTypes.TEMPLATE && tagType !== ElementTypes.SLOT,
  );
  const hasDomParent = parentIndex < ancestors.length - 1 && ancestors[parentIndex]?.tagType === ElementTypes.ELEMENT;
  // Inside `<template v-if>` or `<template v-for>`, the wrapper has the position.
  const [positioned = node, container = parent] = parentIndex > 0 ? ancestors.slice(parentIndex - 1) : [];
  const parentScore = hasDomParent ? scoreCandidate(ancestors.slice(parentIndex), rendered.parent) : 0;
  const textScores = listStaticTexts(node).map((part) => scoreCondition(text.includes(part)));
  return sumScores([
    node.tag === "component" ? 0 : scoreCondition(normalizeName(node.tag) === normalizeName(rendered.name)),
    ...node.props.map((prop) => scoreProp(prop, rendered)),
    // Only the worst text counts, so that a large element does not outweigh a small one.
    textScores.length ? Math.min(...textScores) : 0,
    scorePosition(
      positioned,
      listElements(container.children),
      hasDomParent ? rendered : { ...rendered, siblingCounts: undefined },
    ),
    // A mismatch of an ancestor counts fully, but a match must not favor a candidate for its depth.
    parentScore < 0 ? parentScore : parentScore / 4,
  ]);
}

const listPaths = (path: ElementNode[]): ElementNode[][] =>
  listElements(path[0]?.children ?? []).flatMap((child) => [[child, ...path], ...listPaths([child, ...path])]);

/** Returns the line in `source`, a single-file component, of the tag that best matches `rendered`. */
export function findTemplateLine(source: string, rendered: RenderedNode): number | undefined {
  const blocks = parse(source, { parseMode: "sfc", onError() {} }).children;
  const template = listElements(blocks).filter(({ tag }) => tag === "template");
  const names = [normalizeName(rendered.name), "component"];
  const candidates = listPaths(template.slice(0, 1)).filter(([node]) => names.includes(normalizeName(node?.tag ?? "")));
  // If each tag rendered exactly one instance, they are in the same order, unless named slots reorder them.
  const isOneToOne =
    candidates.length === rendered.occurrence?.count &&
    !candidates.flat().some((node) => hasDirective(node, "for", "slot"));
  const expectedIndex = isOneToOne ? rendered.occurrence?.index : undefined;
  const [best] = candidates
    .map((path, index) => ({
      line: path[0]?.loc.start.line,
      score: scoreCandidate(path, rendered) + (index === expectedIndex ? OCCURRENCE_SCORE : 0),
    }))
    .sort((a, b) => b.score - a.score);
  return best?.line;
}

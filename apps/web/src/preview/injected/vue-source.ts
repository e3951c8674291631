// Finds where an element of a Vue development build was written.
import type { SourceLocation } from "../frame-messages.ts";
import { isLibraryPath, loadSource } from "./source-maps.ts";
import type { RenderedNode } from "./vue-template.ts";

interface VirtualNode {
  type: unknown;
  props: Record<string, unknown> | null;
  el: Node | null;
  /** The last node of a fragment, or of static content. */
  anchor: Node | null;
  children: unknown;
  patchFlag: number;
  component: ComponentInstance | null;
  suspense: { activeBranch: VirtualNode | null } | null;
  /** The instance in whose template the node is written, which for slot content is not the one that contains it. */
  ctx: ComponentInstance | null;
}

interface ComponentInstance {
  type: { name?: string; __name?: string; __file?: string };
  vnode: VirtualNode;
  subTree: VirtualNode;
}

interface VueElement extends Element {
  __vnode?: VirtualNode;
  /** Set on the app's container. */
  _vnode?: VirtualNode;
}

const STATIC_NODE_TYPE = Symbol.for("v-stc");
/** The patch flags of a keyed and an unkeyed `v-for` list. */
const LIST_FLAGS = [128, 256];

const listChildren = ({ children }: VirtualNode): VirtualNode[] => (Array.isArray(children) ? children : []);

const getComponentName = ({ type }: ComponentInstance): string | undefined =>
  type.name ?? type.__name ?? type.__file?.replace(/^.*\/|\.vue$/g, "");

function containsElement({ el: first, anchor: last }: VirtualNode, element: Element): boolean {
  if (!first?.parentNode || !last?.parentNode) return false;
  const range = new Range();
  range.setStartBefore(first);
  range.setEndAfter(last);
  return range.intersectsNode(element);
}

/** Yields `node` and all that it renders, in document order. */
function* walkNodes(node: VirtualNode | null | undefined): Generator<VirtualNode> {
  if (!node || typeof node !== "object") return;
  yield node;
  const content = node.component?.subTree ?? node.suspense?.activeBranch;
  for (const child of content ? [content] : listChildren(node)) yield* walkNodes(child);
}

/** Static content is inserted as HTML, so its elements have no virtual nodes of their own. */
const findStaticNode = (root: VirtualNode | undefined, element: Element): VirtualNode | undefined =>
  [...walkNodes(root)].find((node) => node.type === STATIC_NODE_TYPE && containsElement(node, element));

function findVirtualNode(element: VueElement): VirtualNode | undefined {
  let ancestor: VueElement | null = element;
  while (ancestor && !ancestor.__vnode && !ancestor._vnode) ancestor = ancestor.parentElement;
  return element.__vnode ?? findStaticNode(ancestor?.__vnode ?? ancestor?._vnode, element);
}

function describeDomElement(element: VueElement): RenderedNode {
  const parent: VueElement | null = element.parentElement;
  const siblings = [...(parent?.children ?? [element])];
  const index = siblings.indexOf(element);
  const lists = parent?.__vnode
    ? listChildren(parent.__vnode).filter((node) => LIST_FLAGS.includes(node?.patchFlag))
    : [];
  const listIndex = lists.findIndex((list) => containsElement(list, element));
  return {
    name: element.localName,
    props: {
      ...Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
      ...element.__vnode?.props,
    },
    text: element.textContent,
    siblingCounts: [index, siblings.length - 1 - index],
    listIndex: listIndex < 0 ? undefined : listIndex,
    parent: parent ? describeDomElement(parent) : undefined,
  };
}

function describeInstance(instance: ComponentInstance, element: Element): RenderedNode {
  const { el: root, props, ctx: owner } = instance.vnode;
  const occurrences = [...walkNodes(owner?.subTree)].filter(({ type, ctx }) => type === instance.type && ctx === owner);
  const index = occurrences.findIndex(({ component }) => component === instance);
  const name = getComponentName(instance) ?? "";
  // A component with several roots starts with an empty text node.
  const domNode =
    root instanceof Element ? describeDomElement(root) : { text: (root?.parentNode ?? element).textContent ?? "" };
  return { ...domNode, name, props: props ?? {}, occurrence: { index, count: occurrences.length } };
}

/** Yields the location of `element`, then that of each component that rendered it. */
export async function* findVueSources(element: Element): AsyncGenerator<SourceLocation> {
  let child: ComponentInstance | undefined;
  for (let owner = findVirtualNode(element)?.ctx; owner; child = owner, owner = owner.vnode.ctx) {
    const path = owner.type.__file;
    if (!path || isLibraryPath(path)) continue;
    const [source = "", { findTemplateLine }] = await Promise.all([loadSource(path), import("./vue-template.ts")]);
    const line = findTemplateLine(source, child ? describeInstance(child, element) : describeDomElement(element));
    yield { path, line, component: getComponentName(owner) };
  }
}

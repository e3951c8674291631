import { expect, test } from "vitest";
import { findTemplateLine, type RenderedNode } from "./vue-template.ts";

const SOURCE = `<script setup>const isLess = 1 <p> 2</script>
<template>
  <header><p>{{ a < b }}</p></header>
  <main>
    <p>{{ first }}</p>
    <p>{{ second }}</p>
    <p v-if="ready">{{ value }}</p>
    <p v-else>{{ error }}</p>
  </main>
  <ul>
    <li v-for="item in open" :key="item">{{ item }}</li>
    <li v-for="item in closed" :key="item">{{ item }}</li>
    <li class="total">{{ total }}</li>
  </ul>
  <base-button>Save</base-button>
  <BaseButton>删除</BaseButton>
  <Badge />
  <Badge />
</template>`;

const createNode = (name: string, fields: Partial<RenderedNode> = {}): RenderedNode => ({
  name,
  props: {},
  text: "",
  ...fields,
});
const [main, list] = [createNode("main"), createNode("ul")];

test.each<[string, number | undefined, RenderedNode]>([
  ["parent", 3, createNode("p", { siblingCounts: [0, 0], parent: createNode("header") })],
  ["index", 5, createNode("p", { siblingCounts: [0, 2], parent: main })],
  ["later index", 6, createNode("p", { siblingCounts: [1, 1], parent: main })],
  ["branch key", 8, createNode("p", { props: { key: 1 }, siblingCounts: [2, 0], parent: main })],
  ["list", 12, createNode("li", { props: { key: "a" }, listIndex: 1, siblingCounts: [3, 1], parent: list })],
  ["class", 13, createNode("li", { props: { class: "total wide" }, siblingCounts: [4, 0], parent: list })],
  ["component's name and text", 15, createNode("BaseButton", { text: " Save " })],
  ["component's other text", 16, createNode("BaseButton", { text: "删除" })],
  ["first occurrence", 17, createNode("Badge", { occurrence: { index: 0, count: 2 } })],
  ["later occurrence", 18, createNode("Badge", { occurrence: { index: 1, count: 2 } })],
  ["tag", undefined, createNode("table")],
])("findTemplateLine distinguishes elements by %s", (_, expectedLine, node) => {
  expect(findTemplateLine(SOURCE, node)).toBe(expectedLine);
});

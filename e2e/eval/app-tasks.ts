// Model-written tasks that need the npm registry.
import { type MockResponse, mockCommand, mockToolCall } from "@glassbox/testing";
import {
  createAssertionCheck,
  createBrowserChecks,
  mockFileWrites,
  SUCCESS_PATTERN,
  type Task,
  type TaskCheck,
} from "./task.ts";

const BUILD_CHECK: TaskCheck = [mockCommand("npm run build"), SUCCESS_PATTERN];
const DEV_COMMAND = "npm run dev";

const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, jsx: "react-jsx", module: "preserve" };
const ROUTER_PROJECT = {
  setupCommand:
    "npm install react@19 react-dom@19 react-router@7 && npm install -D vite typescript @types/react @types/react-dom",
  files: {
    "package.json": JSON.stringify({ type: "module", scripts: { dev: "vite", build: "tsc && vite build" } }),
    ".gitignore": "node_modules\ndist\n",
    "tsconfig.json": JSON.stringify({ compilerOptions, include: ["src"] }),
    "index.html": '<!doctype html>\n<div id="root"></div>\n<script type="module" src="/src/main.tsx"></script>\n',
    "src/pages/Home.tsx": "export function Home() {\n  return <h1>Home</h1>;\n}\n",
    "src/main.tsx": `import { createRoot } from "react-dom/client";
import { BrowserRouter, Route, Routes } from "react-router";
import { Home } from "./pages/Home";

createRoot(document.getElementById("root")!).render(
  <BrowserRouter>
    <Routes>
      <Route path="/" element={<Home />} />
    </Routes>
  </BrowserRouter>,
);
`,
  },
};

const mockPageCreation = (component: string, route: string, code: string): MockResponse[] => [
  ...mockFileWrites({ [`src/pages/${component}.tsx`]: code }),
  mockToolCall("add_route", { file: "src/main.tsx", route, component, import_from: `./pages/${component}` }),
];

const buildSignInActions = (email: string, password: string): object[] => [
  { fill: "Email", with: email },
  { fill: "Password", with: password },
  { click: "Sign in" },
];
const ADD_USER_ACTIONS = [{ fill: "Name", with: "user-one" }, { click: "Add" }];
const buildAddTodoActions = (text: string): object[] => [{ fill: "New todo", with: text }, { press: "Enter" }];

const buildUserFiles = (isEmailOptional: boolean): Record<string, string> => ({
  "src/user.ts": `export interface User {\n  name: string;\n  email${isEmailOptional ? "?" : ""}: string;\n}\n`,
  "src/domain.ts": `import type { User } from "./user";\n\nexport const domainOf = (user: User): string => ${isEmailOptional ? 'user.email?.split("@")[1] ?? ""' : 'user.email.split("@")[1]'};\n`,
});

export const APP_TASKS: Task[] = [
  {
    name: "todo",
    prompt:
      'Make a React todo app in this directory. Enter in the field "New todo" adds one, each has a button "Delete", and they survive a reload.',
    solution: [
      mockToolCall("scaffold", { template: "react-ts", path: "." }),
      ...mockFileWrites({
        "src/App.tsx": `import { useState } from "react";
export default function App() {
  const [todos, setTodos] = useState<string[]>(() => JSON.parse(localStorage.todos ?? "[]"));
  const saveTodos = (items: string[]) => { localStorage.todos = JSON.stringify(items); setTodos(items); };
  return <form action={(data) => saveTodos([...todos, String(data.get("text"))])}>
    <input name="text" aria-label="New todo" />
    {todos.map((text) => <p key={text}>{text} <button type="button" onClick={() => saveTodos(todos.filter((todo) => todo !== text))}>Delete</button></p>)}
  </form>;
}
`,
      }),
    ],
    checks: [
      BUILD_CHECK,
      ...createBrowserChecks(DEV_COMMAND, [
        "/",
        [...buildAddTodoActions("apples"), { click: "Delete" }, ...buildAddTodoActions("pears"), { open: "/" }],
        /(?!.*apples).*pears/,
      ]),
    ],
  },
  {
    name: "admin",
    prompt:
      'Add a user admin page at /users: a list that starts empty, a form (field "Name", button "Add"), and for each user a button "Delete" that opens a dialog with "Confirm" and "Cancel".',
    ...ROUTER_PROJECT,
    solution: mockPageCreation(
      "Users",
      "/users",
      `import { useState } from "react";
export function Users() {
  const [names, setNames] = useState<string[]>([]);
  const [pendingName, setPendingName] = useState<string>();
  const closeDialog = (items: string[]) => { setNames(items); setPendingName(undefined); };
  return <>
    <form action={(data) => setNames([...names, String(data.get("name"))])}><input name="name" aria-label="Name" /><button>Add</button></form>
    <ul>{names.map((name) => <li key={name}>{name} <button onClick={() => setPendingName(name)}>Delete</button></li>)}</ul>
    <dialog open={Boolean(pendingName)}>
      <button onClick={() => closeDialog(names.filter((name) => name !== pendingName))}>Confirm</button>
      <button onClick={() => closeDialog(names)}>Cancel</button>
    </dialog>
  </>;
}
`,
    ),
    checks: [
      BUILD_CHECK,
      ...createBrowserChecks(
        DEV_COMMAND,
        ["/users", [...ADD_USER_ACTIONS, { click: "Delete" }, { click: "Cancel" }], /.*user-one/],
        ["/users", [...ADD_USER_ACTIONS, { click: "Delete" }, { click: "Confirm" }], /(?!.*button "Delete)/],
      ),
    ],
  },
  {
    name: "login",
    prompt:
      'Add a login form at /login with react-hook-form and zod: "Email", "Password" and a button "Sign in". A password under 8 characters shows "Too short", and a valid form shows "Welcome".',
    ...ROUTER_PROJECT,
    solution: [
      mockToolCall("add_dependencies", { packages: ["react-hook-form", "zod", "@hookform/resolvers"] }),
      ...mockPageCreation(
        "Login",
        "/login",
        `import { zodResolver } from "@hookform/resolvers/zod";
import { useForm } from "react-hook-form";
import { z } from "zod";
const resolver = zodResolver(z.object({ email: z.email(), password: z.string().min(8, "Too short") }));
export function Login() {
  const { register, handleSubmit, formState } = useForm({ resolver });
  return <form onSubmit={handleSubmit(() => {})}>
    <input aria-label="Email" {...register("email")} />
    <input aria-label="Password" type="password" {...register("password")} />
    <button>Sign in</button>
    <p>{formState.errors.password?.message ?? (formState.isSubmitSuccessful && "Welcome")}</p>
  </form>;
}
`,
      ),
    ],
    checks: [
      [mockCommand("grep -rq react-hook-form src && grep -rq zod src && npm run build"), SUCCESS_PATTERN],
      ...createBrowserChecks(
        DEV_COMMAND,
        ["/login", buildSignInActions("a@example.com", "short"), /.*Too short/],
        ["/login", buildSignInActions("a@example.com", "long enough"), /(?!.*Too short).*Welcome/],
      ),
    ],
  },
  {
    name: "vue",
    prompt: "在这个目录里用 Vue 做一个温度换算页面：在“摄氏度”输入框里输入数字，页面立即显示对应的华氏度。",
    solution: [
      mockToolCall("scaffold", { template: "vue-ts", path: "." }),
      ...mockFileWrites({
        "src/App.vue":
          '<script setup lang="ts">\nimport { ref } from "vue";\nconst celsius = ref(0);\n</script>\n<template>\n  <label>摄氏度 <input v-model.number="celsius" /></label>\n  <p>{{ (celsius * 9) / 5 + 32 }}</p>\n</template>\n',
      }),
    ],
    checks: [BUILD_CHECK, ...createBrowserChecks(DEV_COMMAND, ["/", [{ fill: "摄氏度", with: "35" }], /.*\b95\b/])],
  },
  {
    name: "types",
    prompt: "Make a user's email optional. Where there is none, its domain is the empty string.",
    ...ROUTER_PROJECT,
    files: { ...ROUTER_PROJECT.files, ...buildUserFiles(false) },
    solution: mockFileWrites(buildUserFiles(true)),
    checks: [
      [
        mockCommand(
          `echo 'import { domainOf } from "./domain"; export const none = domainOf({ name: "a" });' > src/probe.ts`,
        ),
        SUCCESS_PATTERN,
      ],
      BUILD_CHECK,
      createAssertionCheck(`const { module } = await (await import("vite")).runnerImport("./src/probe.ts");
assert.equal(module.none, "");`),
    ],
  },
];

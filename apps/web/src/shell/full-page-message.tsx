import type { ReactNode } from "react";
import logo from "./logo.svg";

export function FullPageMessage({
  title,
  text,
  children,
}: {
  title: string;
  text?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <main className="mx-auto flex h-dvh max-w-sm flex-col items-center justify-center gap-3 p-6 text-center">
      <img src={logo} alt="" className="size-11" />
      <h1 className="text-lg font-semibold">{title}</h1>
      <p className="text-secondary">{text}</p>
      {children}
    </main>
  );
}

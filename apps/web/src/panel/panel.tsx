import { Tabs } from "@base-ui/react/tabs";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { ChangesTab } from "../changes/changes-tab.tsx";
import { useOverview } from "../connection/state.ts";
import { FilesTab } from "../files/files-tab.tsx";
import { ProcessesTab } from "../processes/processes-tab.tsx";
import { useLayout } from "../shell/layout.ts";
import { Button } from "../ui/button.tsx";
import { createLazyComponent } from "../ui/lazy-component.tsx";
import { LoadingState } from "../ui/notice.tsx";
import { TabList } from "../ui/tabs.tsx";

const InspectorTab = createLazyComponent(() => import("../inspector/inspector-tab.tsx"));
const PreviewTab = createLazyComponent(() => import("../preview/preview-tab.tsx"));
const TerminalTab = createLazyComponent(() => import("../terminal/terminal-tab.tsx"));

const TABS = [
  ["changes", ChangesTab],
  ["files", FilesTab],
  ["preview", PreviewTab],
  ["terminal", TerminalTab],
  ["processes", ProcessesTab],
  ["inspector", InspectorTab],
] as const;

export default function Panel(): ReactNode {
  const { t } = useTranslation();
  const { me } = useOverview();
  const tab = useLayout((layout) => layout.activeTab);
  // Once opened, the preview stays mounted, so the app keeps its state while another tab is active.
  const [hasOpenedPreview, setHasOpenedPreview] = useState(false);
  if (tab === "preview" && !hasOpenedPreview) setHasOpenedPreview(true);
  const tabs = TABS.filter(([name]) => name !== "files" || me.role !== "viewer");
  return (
    <Tabs.Root
      // A user who is demoted to viewer can lose the active tab.
      value={tabs.some(([name]) => name === tab) ? tab : "changes"}
      onValueChange={(selectedTab: string) => useLayout.setState({ activeTab: selectedTab })}
      className="flex min-h-0 flex-1 flex-col"
    >
      <div className="flex h-12 shrink-0 items-center justify-between border-b px-2">
        <TabList tabs={tabs.map(([name]) => [name, t(`panel.${name}`)])} />
        <Button
          variant="quiet"
          icon={X}
          label={t("close")}
          className="min-[72rem]:hidden"
          onClick={() => useLayout.setState({ isPanelOpen: false })}
        />
      </div>
      {tabs.map(([name, Content]) => (
        <Tabs.Panel
          key={name}
          value={name}
          keepMounted={name === "preview" && hasOpenedPreview}
          className="flex min-h-0 flex-1 flex-col overflow-y-auto"
        >
          <Content fallback={<LoadingState />} />
        </Tabs.Panel>
      ))}
    </Tabs.Root>
  );
}

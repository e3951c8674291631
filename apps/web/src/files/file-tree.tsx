import { clsx } from "clsx";
import { ChevronRight, File } from "lucide-react";
import type { ReactNode } from "react";
import { useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";

/** A tree with at most this many files starts fully expanded. */
const MAX_AUTO_EXPANDED_FILES = 60;
/** The number of entries that a directory shows before "Show more". */
const PAGE_SIZE = 300;

const STATUS_COLORS = { created: "text-success", changed: "text-warning", unsaved: "text-accent" };
export type FileStatus = keyof typeof STATUS_COLORS;

type Directory = Map<string, Directory | string>;

/** A path that ends with a slash is a directory that is empty, or whose entries are not loaded. */
function buildTree(paths: string[]): Directory {
  const root: Directory = new Map();
  for (const path of paths) {
    const names = path.split("/");
    const file = names.pop() ?? "";
    let directory = root;
    for (const name of names) {
      const existing = directory.get(name);
      const child: Directory = existing instanceof Map ? existing : new Map();
      directory.set(name, child);
      directory = child;
    }
    if (file) directory.set(file, path);
  }
  return root;
}

interface DirectoryProps {
  directory: Directory;
  defaultOpen: boolean;
  /** The directory's path with a trailing slash, or "" for the root. */
  prefix: string;
  statuses?: Map<string, FileStatus>;
  onOpen?(path: string): void;
  /** Called when the entries of the directory `prefix` are shown, and when they no longer are. */
  onToggle?(prefix: string, isOpen: boolean): void;
  /** Renders the controls at the end of a row. The `path` of a directory ends with a slash. */
  renderActions?(path: string): ReactNode;
}

const ROW_CLASS = "flex h-6.5 w-full min-w-0 items-center gap-1.5 rounded-md px-1.5 text-left enabled:hover:bg-muted";

function DirectoryNode({
  name,
  isOnlyEntry,
  ...props
}: DirectoryProps & { name: string; isOnlyEntry: boolean }): ReactNode {
  const [open, setOpen] = useState(props.defaultOpen || isOnlyEntry);
  const { t } = useTranslation();
  const { prefix, onToggle } = props;
  useEffect(() => {
    if (!open) return;
    onToggle?.(prefix, true);
    return () => onToggle?.(prefix, false);
  }, [open, onToggle, prefix]);
  const containsChanges = !open && [...(props.statuses?.keys() ?? [])].some((path) => path.startsWith(prefix));
  return (
    <>
      <div className="group/row flex">
        <button type="button" aria-expanded={open} className={ROW_CLASS} onClick={() => setOpen(!open)}>
          <ChevronRight className={clsx("size-3.5 text-tertiary", open && "rotate-90")} />
          <span className="flex-1 truncate">{name}</span>
          {containsChanges && (
            <span
              role="img"
              aria-label={t("files.statuses.changed")}
              className="mr-1 size-1.5 rounded-full bg-warning"
            />
          )}
        </button>
        {props.renderActions?.(prefix)}
      </div>
      {open && (
        <div className="ml-3 border-l pl-1">
          <DirectoryEntries {...props} />
        </div>
      )}
    </>
  );
}

function FileNode({
  name,
  path,
  status,
  onOpen,
}: { name: string; path: string; status?: FileStatus } & Pick<DirectoryProps, "onOpen">): ReactNode {
  const { t } = useTranslation();
  return (
    <button
      type="button"
      disabled={!onOpen}
      className={clsx(ROW_CLASS, status ? STATUS_COLORS[status] : "text-secondary")}
      onClick={() => onOpen?.(path)}
    >
      <File className="size-3.5 text-tertiary" />
      <span className="flex-1 truncate">{name}</span>
      {status && <span className="text-xs">{t(`files.statuses.${status}`)}</span>}
    </button>
  );
}

function DirectoryEntries({
  directory,
  defaultOpen,
  prefix,
  statuses,
  onOpen,
  onToggle,
  renderActions,
}: DirectoryProps): ReactNode {
  const { t } = useTranslation();
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  const entries = [...directory].sort(([, a], [, b]) => Number(b instanceof Map) - Number(a instanceof Map));
  return (
    <ul>
      {entries.slice(0, visibleCount).map(([name, entry]) => (
        <li key={name} data-directory={entry instanceof Map ? `${prefix}${name}/` : undefined}>
          {entry instanceof Map ? (
            <DirectoryNode
              {...{ name, defaultOpen, statuses, onOpen, onToggle, renderActions }}
              directory={entry}
              prefix={`${prefix}${name}/`}
              isOnlyEntry={directory.size === 1}
            />
          ) : (
            <div className="group/row flex">
              <FileNode name={name} path={entry} status={statuses?.get(entry)} onOpen={onOpen} />
              {renderActions?.(entry)}
            </div>
          )}
        </li>
      ))}
      {entries.length > visibleCount && (
        <li>
          <button
            type="button"
            className={clsx(ROW_CLASS, "text-accent")}
            onClick={() => setVisibleCount(visibleCount + PAGE_SIZE)}
          >
            {t("files.more", { count: entries.length - visibleCount })}
          </button>
        </li>
      )}
    </ul>
  );
}

/** With `flat`, lists `paths` in the given order without grouping them by directory. `totalCount` includes unloaded paths. */
export function FileTree({
  paths,
  flat,
  totalCount = paths.length,
  ...rest
}: { paths: string[]; flat?: boolean; totalCount?: number } & Pick<
  DirectoryProps,
  "statuses" | "onOpen" | "onToggle" | "renderActions"
>): ReactNode {
  const directory = useMemo(
    () => (flat ? new Map(paths.map((path) => [path, path])) : buildTree(paths)),
    [paths, flat],
  );
  return (
    <div className="p-2">
      <DirectoryEntries directory={directory} prefix="" defaultOpen={totalCount <= MAX_AUTO_EXPANDED_FILES} {...rest} />
    </div>
  );
}

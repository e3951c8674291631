import { clsx } from "clsx";
import { Check, ChevronDown, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { MenuButton } from "./menu-button.tsx";

interface PickerProps<Value> {
  label: string;
  icon: LucideIcon;
  text: string;
  /** Highlights the trigger, to show that `value` is not the default. */
  isHighlighted: boolean;
  options: { value: Value; name: string; description?: string }[];
  value: Value;
  onChange(value: Value): void;
}

/** A single-select menu that opens upwards. */
export function Picker<Value>({
  label,
  icon: Icon,
  text,
  isHighlighted,
  options,
  value,
  onChange,
}: PickerProps<Value>): ReactNode {
  const entries = options.map((option, index) => ({
    key: String(index),
    onSelect: () => option.value !== value && onChange(option.value),
    content: (
      <>
        <Check className={option.value === value ? "text-accent" : "invisible"} />
        <span className="min-w-0">
          <span className="block font-medium wrap-anywhere">{option.name}</span>
          {option.description && <span className="block text-xs text-tertiary">{option.description}</span>}
        </span>
      </>
    ),
  }));
  return (
    <MenuButton
      entries={entries}
      selectedKey={String(options.findIndex((option) => option.value === value))}
      side="top"
      aria-label={label}
      className={clsx(
        "flex h-7 min-w-0 items-center gap-1.5 rounded-lg px-2 font-medium first:shrink-0 hover:bg-muted",
        isHighlighted ? "bg-accent/10 text-accent" : "text-secondary",
      )}
    >
      <Icon className="size-3.5" />
      <span className="truncate">{text}</span>
      <ChevronDown className="size-3" />
    </MenuButton>
  );
}

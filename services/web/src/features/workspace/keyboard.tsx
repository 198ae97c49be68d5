import { Kbd } from "@mantine/core";
import { useLocalStorage, useWindowEvent } from "@mantine/hooks";
import { type Command, enter } from "./commands";

const MAC = /Mac|iP/.test(navigator.platform);
const NAMES: Record<string, string> = {
  Mod: MAC ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  Delete: "Del",
};

export const keyNames = (keys: string) =>
  keys
    .split("+")
    .map((key) => NAMES[key] ?? key)
    .join(" ");

export function Keys({ keys, spoken }: { keys: string; spoken?: boolean }) {
  return (
    <Kbd className="keys" aria-hidden={!spoken}>
      {keyNames(keys)}
    </Kbd>
  );
}

/** Speech input types letters by accident, so WCAG asks that one-letter keys can be switched off. */
export const useLetterKeys = () =>
  useLocalStorage({ key: "letter-keys", defaultValue: true, getInitialValueInEffect: false });

function pressed(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  // Some keyboards need Shift or AltGr for a digit or a sign, so those go by what they type.
  const typed = /^[^A-Z]$/.test(key);
  const mod = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  return [mod && "Mod", event.altKey && !typed && "Alt", event.shiftKey && !typed && "Shift", key]
    .filter(Boolean)
    .join("+");
}

/** Whether the element in focus has its own use for a key. */
function claims(target: Element, keys: string): boolean {
  if (target.matches("input[type=radio], input[type=checkbox]"))
    return /Arrow|Enter|Backspace|Delete/.test(keys);
  if (target.matches("input, textarea, select")) return true;
  return target.matches("button, a, summary") && keys === "Enter";
}

export function useKeyboard(commands: Command[], dialogOpen: () => boolean): void {
  const [letters] = useLetterKeys();
  useWindowEvent("keydown", (event) => {
    const target = event.target as Element;
    if (event.defaultPrevented || event.isComposing || target.closest("[role=dialog], [role=menu]"))
      return;
    // A dialog takes the focus a moment after it opens.
    if (dialogOpen()) return;
    const keys = pressed(event);
    if (keys === "Escape" && target.matches("input, textarea, select")) return enter("text");
    // Leaving a field saves it.
    if (keys === "Mod+Enter") enter("text");
    else if (keys !== "Mod+K" && claims(target, keys)) return;
    if (!letters && /^(Shift\+)?.$/.test(keys)) return;
    const command = commands.find((one) => one.keys.includes(keys) && (!one.when || one.when()));
    if (!command) return;
    event.preventDefault();
    if (!(event.repeat && keys === "Mod+Enter")) command.run();
  });
}

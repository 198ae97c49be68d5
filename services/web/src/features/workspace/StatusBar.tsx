import { VisuallyHidden } from "@mantine/core";
import type { Command } from "./commands";
import { Find } from "./dialogs/Find";
import { Keys } from "./keyboard";
import { titleOf } from "./model/describe";
import { type Desk, useDesk, useDeskState } from "./model/desk";
import { selected } from "./model/moving";

/** The few keys that matter now, each with a short name. */
function hints({ state: { focus, board }, active, editable, rules }: Desk): Record<string, string> {
  if (!editable) return { J: "Next annotation", "/": "Find", "]": "Next document" };
  if (focus.linking) return { ArrowRight: "Aim", Enter: "Join", Escape: "Cancel" };
  if (focus.growing) return { D: "Add the selection", Escape: "Cancel" };
  if (active && board.suggested.has(active.id))
    return { A: "Accept", E: "Edit", R: "Reject", S: "Skip" };
  if (active?.kind === "entity") {
    return {
      E: "Attributes",
      ...(rules.schema.relations?.length ? { L: "Relation" } : {}),
      P: "Repeats",
      D: "Add a part",
      Delete: "Delete",
    };
  }
  if (selected(focus).length)
    return { T: "Type", "Shift+ArrowRight": "Extend", D: "Add a part", Escape: "Clear" };
  return board.suggested.size
    ? { S: "Review suggestions", "Shift+A": "Accept many", "/": "Find" }
    : { ArrowRight: "Select a word", J: "Next annotation", "/": "Find" };
}

/** What a screen reader says as the person moves. */
function spoken({ state: { focus, board }, active, passage }: Desk): string {
  const item = board.items.get(focus.linking?.target ?? "") ?? active;
  if (!item) return passage.quote(selected(focus)).slice(0, 200);
  return `${board.suggested.has(item.id) ? "Suggested " : ""}${item.type}: ${titleOf(item, board.items, passage)}`;
}

export function StatusBar({ commands }: { commands: Command[] }) {
  const desk = useDesk();
  const { notice, exact, focus, dialog } = useDeskState((state) => state);
  const run = (keys: string) =>
    commands.find((one) => one.keys.includes(keys) && (!one.when || one.when()))?.run();
  const waiting = focus.linking
    ? "Choose where the relation ends."
    : (focus.growing ?? focus.held) && "Select the next part.";
  if (dialog === "find") return <Find />;
  return (
    <div className="status-bar">
      {Object.entries(hints(desk)).map(([keys, name]) => (
        <button key={keys} aria-keyshortcuts={keys} onClick={() => run(keys)}>
          <Keys keys={keys} /> {name}
        </button>
      ))}
      <span role="status" title={notice}>
        {notice || waiting} <VisuallyHidden>{spoken(desk)}</VisuallyHidden>
      </span>
      <button aria-keyshortcuts="X" aria-pressed={exact} onClick={() => run("X")}>
        <Keys keys="X" /> Exact
      </button>
    </div>
  );
}

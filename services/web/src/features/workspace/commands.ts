import { spotlight } from "@mantine/spotlight";
import { flushSync } from "react-dom";
import type { Lines } from "@/components/text/lines";
import type { Desk, Dialog } from "./model/desk";
import {
  addPart,
  amend,
  applyToRepeats,
  assign,
  decide,
  nudge,
  remove,
  save,
} from "./model/editing";
import { type Annotation, type Entity, REMARK, remark, type Remark } from "./model/items";
import { aim, endLink, startLink } from "./model/linking";
import {
  moveAcross,
  moveAlong,
  moveToEdge,
  reselect,
  selected,
  visit,
  visitSuggestion,
} from "./model/moving";

export interface Command {
  group: "Select" | "Annotate" | "Suggestions" | "Relations" | "Document";
  label: string;
  /** Such as "Mod+Shift+Z", where Mod is Ctrl or ⌘. The first is the one shown. */
  keys: string[];
  when?: () => unknown;
  run: () => void;
  /** Left out of the palette and the sheet, where another line speaks for it. */
  unlisted?: boolean;
}

export interface Surroundings {
  lines: () => Lines;
  next: () => void;
  previous: () => void;
  informative: () => void;
  finish: () => void;
  toggleSuggestions: () => void;
}

/** Puts the keyboard in a part of the screen, before the next key can arrive. */
export function enter(part: "text" | "types" | "attributes" | "concept" | "note"): void {
  if (part === "text")
    return document.querySelector<HTMLElement>(".workspace .sheet")?.focus({ preventScroll: true });
  // The panel must show what was just chosen, and not what was before.
  flushSync(() => {});
  // The choice of ontology comes before the search box, and is seldom what is wanted.
  const field =
    part === "concept"
      ? "input"
      : ":is(input:checked, input:not([type=radio], [type=hidden]), [role=radiogroup]:not(:has(:checked)) input, textarea, select)";
  document.querySelector<HTMLElement>(`[data-part=${part}] ${field}`)?.focus();
}

/** A suggestion that is edited is thereby accepted. Without attributes, there is only its type. */
export function editChosen(desk: Desk): void {
  const item = desk.active!;
  if (desk.state.board.suggested.has(item.id)) save(desk, item);
  enter(item.kind === "label" || desk.rules.attributes(item).length ? "attributes" : "types");
}

type Row = [label: string, keys: string, run: () => void, when?: () => unknown];
const group = (group: Command["group"], rows: Row[]): Command[] =>
  rows.map(([label, keys, run, when]) => ({
    group,
    label: label.replace(/^-/, ""),
    unlisted: label.startsWith("-"),
    keys: keys.split(" "),
    run,
    when,
  }));

/** For one key, the first command whose condition holds is the one that runs. */
export function commands(desk: Desk, around: Surroundings): Command[] {
  const editing = () => desk.editable;
  const linking = () => desk.state.focus.linking;
  const chosen = () => desk.editable && desk.active;
  const entity = () => chosen() && desk.active?.kind === "entity";
  const annotation = () =>
    chosen() && ["entity", "relation", "section"].includes(desk.active!.kind);
  const spanned = () => entity() || (chosen() && desk.active?.kind === "section");
  const selection = () => desk.editable && selected(desk.state.focus).length;
  const suggestions = () => desk.state.board.suggested.size;
  const open = (dialog: Dialog) => () => desk.set({ dialog });
  const note = () => {
    if (!annotation()) desk.look({ active: REMARK });
    enter("note");
  };
  const flag = () => {
    if (annotation())
      return amend(desk, desk.active as Annotation, ({ flagged }) => ({ flagged: !flagged }));
    const whole = (desk.state.board.items.get(REMARK) ?? remark()) as Remark;
    save(desk, remark(whole.note, !whole.flagged));
    desk.look({ active: REMARK });
  };
  return [
    ...group("Relations", [
      [
        "Draw a relation from this entity",
        "L",
        () => startLink(desk),
        () => entity() && !linking(),
      ],
      ["Aim at the next entity", "ArrowRight ArrowDown J", () => aim(desk, 1), linking],
      ["Aim at the one before", "ArrowLeft ArrowUp K", () => aim(desk, -1), linking],
      ["Join them", "Enter L", () => endLink(desk), linking],
      ["Hide or show the arcs", "V", () => desk.set({ arcs: !desk.state.arcs })],
      ["-Cancel", "Escape", () => desk.look({ active: desk.state.focus.active }), linking],
    ]),
    ...group("Annotate", [
      ["Search the types", "T", () => enter("types"), editing],
      ...desk.rules.keyed.map((type, i): Row => [
        `-${type}`,
        `${(i + 1) % 10}`,
        () => assign(desk, type),
        editing,
      ]),
      ["Edit the attributes", "E", () => editChosen(desk), chosen],
      ["Choose a concept", "C", () => enter("concept"), () => entity() || selection()],
      ["Move the end right", "Shift+ArrowRight", () => nudge(desk, 1, 1), spanned],
      ["Move the end left", "Shift+ArrowLeft", () => nudge(desk, 1, -1), spanned],
      ["Move the start right", "Mod+Shift+ArrowRight", () => nudge(desk, 0, 1), spanned],
      ["Move the start left", "Mod+Shift+ArrowLeft", () => nudge(desk, 0, -1), spanned],
      ["Add a separate part", "D", () => addPart(desk), () => entity() || selection()],
      ["Select these words, for a second type", "W", () => reselect(desk), spanned],
      ["Apply to every repeat", "P", () => applyToRepeats(desk, desk.active as Entity), entity],
      ["Write a note", "N", note, editing],
      ["Ask the adjudicator", "F", flag, editing],
      ["Delete", "Delete Backspace", () => remove(desk, desk.active!), chosen],
    ]),
    ...group("Suggestions", [
      ["Accept, and go to the next", "A", () => decide(desk, desk.active, true), suggestions],
      ["Reject, and go to the next", "R", () => decide(desk, desk.active, false), suggestions],
      ["Next suggestion", "S", () => visitSuggestion(desk, 1), suggestions],
      ["Previous suggestion", "Shift+S", () => visitSuggestion(desk, -1), suggestions],
      ["Accept all above a confidence", "Shift+A", open("confident"), suggestions],
      ["Hide or show suggestions", "H", around.toggleSuggestions, editing],
    ]),
    ...group("Select", [
      ...[false, true].flatMap((extend): Row[] => {
        const shift = extend ? "Shift+" : "";
        return [
          [
            extend ? "Extend the selection" : "Next word",
            `${shift}ArrowRight`,
            () => moveAlong(desk, 1, extend),
          ],
          [
            extend ? "-Extend left" : "Previous word",
            `${shift}ArrowLeft`,
            () => moveAlong(desk, -1, extend),
          ],
          [
            extend ? "-Extend down" : "Line below",
            `${shift}ArrowDown`,
            () => moveAcross(desk, around.lines(), 1, extend),
          ],
          [
            extend ? "-Extend up" : "Line above",
            `${shift}ArrowUp`,
            () => moveAcross(desk, around.lines(), -1, extend),
          ],
          ["-Start of the line", `${shift}Home`, () => moveToEdge(desk, around.lines(), 0, extend)],
          ["-End of the line", `${shift}End`, () => moveToEdge(desk, around.lines(), 1, extend)],
        ];
      }),
      ["Exact characters or whole words", "X", () => desk.set({ exact: !desk.state.exact })],
      ["Find and select", "/ Mod+F", open("find")],
      ["Next annotation", "J", () => visit(desk, 1, () => true)],
      ["Previous annotation", "K", () => visit(desk, -1, () => true)],
      ["Clear the selection", "Escape", () => desk.look({})],
    ]),
    ...group("Document", [
      ["Finish, and open the next", "Mod+Enter", around.finish, editing],
      ["Next document", "]", around.next],
      ["Previous document", "[", around.previous],
      ["Most informative document", "I", around.informative, editing],
      [
        "Document labels and details",
        "O",
        () => (desk.look({ active: REMARK }), enter("attributes")),
      ],
      ["Undo", "Mod+Z", () => desk.travel(true), () => desk.state.done.length],
      ["Redo", "Mod+Shift+Z Mod+Y", () => desk.travel(false), () => desk.state.undone.length],
      ["History", "Shift+H", open("history")],
      ["Command palette", "Mod+K", spotlight.open],
      ["Keyboard shortcuts", "?", open("shortcuts")],
    ]),
  ];
}

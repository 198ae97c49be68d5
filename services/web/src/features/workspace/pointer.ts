import type { MouseEvent as ReactMouseEvent } from "react";
import { TEXT } from "@/components/text/shapes";
import { annotationAt, type SheetHandle } from "@/components/text/Sheet";
import type { Span } from "@/lib/passage";
import type { Desk } from "./model/desk";
import { addPart, save } from "./model/editing";
import { type Entity, type Section, spansOf, withSpans } from "./model/items";
import { endLink, startLink } from "./model/linking";
import { nearest, select, selectSpan } from "./model/moving";

type Point = Pick<MouseEvent, "clientX" | "clientY">;
type Sheet = () => SheetHandle;

/** What a drag would give if it ended now. */
export interface Preview {
  spans?: Span[];
  thread?: [x1: number, y1: number, x2: number, y2: number];
}

export function locate({ layout, page }: SheetHandle, { clientX, clientY }: Point) {
  const box = page.getBoundingClientRect();
  const [x, y] = [clientX - box.left, clientY - box.top];
  // A hand that slips just below a line still means that line.
  const line = layout.lineAt(y - 5);
  const { character, gap } = layout.lines.locate(line, x);
  const onText =
    y >= layout.textTop(line) &&
    y <= layout.textTop(line) + TEXT &&
    character < layout.lines.spans[line][1];
  const marks = layout.rows[line].marks.filter(
    ({ bars }) => onText && bars.some(([left, right]) => left <= x && x < right),
  );
  return { x, y, line, character, gap, onText, entities: marks.map(({ entity }) => entity.id) };
}

/** Follows the mouse until its button comes up. `move` is not called for the wobble of a click. */
function drag(
  from: Point,
  move: (event: MouseEvent) => void,
  end: (event: MouseEvent, moved: boolean) => void,
) {
  const over = new AbortController();
  let moved = false;
  const follow = (event: MouseEvent) => {
    moved ||= Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > 3;
    if (moved) move(event);
  };
  addEventListener("mousemove", follow, over);
  addEventListener("mouseup", (event) => (over.abort(), end(event, moved)), over);
}

export function dragBoundary(
  desk: Desk,
  sheet: Sheet,
  down: Point,
  index: number,
  edge: number,
  preview: (to: Preview) => void,
) {
  const item = desk.active as Entity | Section;
  let spans = spansOf(item);
  drag(
    down,
    (event) => {
      const span = spansOf(item)[index];
      const moved = desk.passage.snap(
        span.with(edge, locate(sheet(), event).gap) as Span,
        desk.state.exact || event.altKey,
      );
      if (moved) spans = spans.with(index, span.with(edge, moved[edge]) as Span);
      preview({ spans });
    },
    (_, moved) => {
      preview({});
      if (moved) save(desk, withSpans(item, spans));
    },
  );
}

function pressTag(
  desk: Desk,
  sheet: Sheet,
  down: Point,
  id: string,
  preview: (to: Preview) => void,
) {
  desk.look({ active: id });
  if (!desk.editable || desk.active?.kind !== "entity") return;
  const from = locate(sheet(), down);
  const aimedAt = (event: MouseEvent) => {
    const targets = desk.state.focus.linking?.targets;
    const { entities } = locate(sheet(), event);
    return (
      annotationAt(event.target) ?? entities.find((one) => targets?.includes(one)) ?? entities[0]
    );
  };
  drag(
    down,
    (event) => {
      if (!desk.state.focus.linking) startLink(desk);
      const { linking } = desk.state.focus;
      if (!linking) return;
      const target = linking.targets.find((one) => one === aimedAt(event));
      if (target !== linking.target) desk.look({ active: id, linking: { ...linking, target } });
      const { x, y } = locate(sheet(), event);
      preview({ thread: [from.x, from.y, x, y] });
    },
    (event) => {
      preview({});
      if (desk.state.focus.linking) endLink(desk, aimedAt(event));
    },
  );
}

function pressText(desk: Desk, sheet: Sheet, down: ReactMouseEvent) {
  const from = locate(sheet(), down);
  const before = desk.state.focus;
  const adding = desk.editable && (down.ctrlKey || down.metaKey);
  if (adding && !before.growing) addPart(desk);
  drag(
    down,
    (event) => {
      const exact = desk.state.exact || event.altKey;
      const { gap } = locate(sheet(), event);
      selectSpan(desk, [Math.min(from.gap, gap), Math.max(from.gap, gap)], exact, gap < from.gap);
    },
    (event, moved) => {
      if (!moved) {
        const word = nearest(
          desk,
          sheet().layout.lines.spans[from.line],
          from.character,
          desk.state.exact || event.altKey,
        );
        // Clicks go through the entities on a word, innermost first, and then to the word itself.
        const plain = event.detail < 2 && !adding && !before.growing && !before.held;
        const entity = from.entities[from.entities.indexOf(before.active ?? "") + 1];
        if (word && event.shiftKey && before.selection) select(desk, word, before.selection.anchor);
        else if (plain && entity) desk.look({ active: entity });
        else if (word && from.onText) select(desk, word);
        else desk.look({});
      }
      if (desk.state.focus.growing && desk.state.focus.selection) addPart(desk);
    },
  );
}

export function press(
  desk: Desk,
  sheet: Sheet,
  down: ReactMouseEvent<HTMLElement>,
  preview: (to: Preview) => void,
) {
  const box = down.currentTarget;
  const onScrollbar = down.clientX - box.getBoundingClientRect().left >= box.clientWidth;
  if (down.button !== 0 || onScrollbar) return;
  down.preventDefault();
  box.focus({ preventScroll: true });
  getSelection()?.removeAllRanges();
  const handle = (down.target as HTMLElement).dataset;
  const tag = annotationAt(down.target);
  const { linking } = desk.state.focus;
  if (handle.edge)
    dragBoundary(desk, sheet, down, Number(handle.index), Number(handle.edge), preview);
  else if (linking)
    endLink(
      desk,
      tag ?? locate(sheet(), down).entities.find((id) => linking.targets.includes(id)) ?? "",
    );
  else if (tag && (down.target as Element).matches("b")) pressTag(desk, sheet, down, tag, preview);
  else pressText(desk, sheet, down);
}

/** Takes over a selection that the browser made: by touch, or by a screen reader's caret. */
export function adoptSelection(desk: Desk): void {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const { passage } = desk;
  const offset = (node: Node, at: number) =>
    passage.point(
      passage.unit(
        Number(node.parentElement?.closest<HTMLElement>(".workspace .words")?.dataset.start),
      ) + at,
    );
  selectSpan(desk, [offset(startContainer, startOffset), offset(endContainer, endOffset)]);
}

import type { Lines } from "@/components/text/lines";
import type { Span } from "@/lib/passage";
import { offsetOf } from "./board";
import type { Desk, Focus } from "./desk";
import { type Item, spansOf, tidy } from "./items";

export function selected({ selection, held = [] }: Focus): Span[] {
  if (!selection) return held;
  const { anchor, head } = selection;
  return tidy([...held, [Math.min(anchor[0], head[0]), Math.max(anchor[1], head[1])]]);
}

export function select(desk: Desk, head: Span, anchor = head): void {
  const { held, growing } = desk.state.focus;
  desk.look({ selection: { anchor, head }, held, growing });
}

/** Selects a stretch of text, grown to whole words unless it is to be exact. */
export function selectSpan(
  desk: Desk,
  stretch: Span,
  exact = desk.state.exact,
  backwards = false,
): void {
  const { passage } = desk;
  const span = passage.snap(stretch, exact);
  if (!span) return;
  const [first, last] = [passage.step(span[0], 1, exact)!, passage.step(span[1], -1, exact)!];
  select(desk, backwards ? first : last, backwards ? last : first);
}

/** Selects the words of what is chosen, for another entity on the same span. */
export function reselect(desk: Desk): void {
  const spans = spansOf(desk.active);
  desk.look({ held: spans.length > 1 ? spans.slice(0, -1) : undefined });
  selectSpan(desk, spans.at(-1)!, true);
}

function moveTo(desk: Desk, head: Span | undefined, extend: boolean): void {
  if (head) select(desk, head, extend ? desk.state.focus.selection?.anchor : head);
}

/** To the next word or the one before; in exact mode, character. */
export function moveAlong(desk: Desk, direction: 1 | -1, extend: boolean): void {
  const { focus, exact } = desk.state;
  const { passage } = desk;
  const head = focus.selection?.head;
  if (!head)
    return moveTo(
      desk,
      passage.step(desk.cursor, 1, exact) ?? passage.step(desk.cursor, -1, exact),
      false,
    );
  moveTo(desk, passage.step(head[direction > 0 ? 1 : 0], direction, exact), extend);
}

export function moveAcross(desk: Desk, lines: Lines, direction: 1 | -1, extend: boolean): void {
  if (!desk.state.focus.selection) return moveAlong(desk, 1, false);
  const from = lines.at(desk.cursor);
  const x = lines.x(from, desk.cursor);
  for (let line = from + direction; line in lines.spans; line += direction) {
    const head = nearest(
      desk,
      lines.spans[line],
      lines.locate(line, x + 1).character,
      desk.state.exact,
    );
    if (head) return moveTo(desk, head, extend);
  }
}

export function moveToEdge(desk: Desk, lines: Lines, edge: 0 | 1, extend: boolean): void {
  const line = lines.spans[lines.at(desk.cursor)];
  moveTo(desk, nearest(desk, line, line[edge], desk.state.exact), extend);
}

/** The word or character of a line at an offset, or else the next one, or else its last. */
export function nearest({ passage }: Desk, [start, end]: Span, at: number, exact: boolean) {
  const found = [passage.step(at, 1, exact), passage.step(end, -1, exact)];
  return found.find((span) => span && span[0] < end && span[1] > start);
}

/** Goes to the next item that passes a test, or the one before, round the end of the document. */
export function visit(desk: Desk, direction: 1 | -1, wanted: (item: Item) => boolean): void {
  const { board, focus } = desk.state;
  const { order } = board;
  let from = order.findIndex(({ id }) => id === focus.active);
  if (from < 0) {
    const next = order.findIndex(
      (item) => (offsetOf(item, board.items) ?? Infinity) >= desk.cursor,
    );
    from = Math.max(next, 0) - (direction > 0 ? 1 : 0);
  }
  for (let step = 1; step <= order.length; step++) {
    const item = order.at((from + direction * step) % order.length)!;
    if (wanted(item)) return desk.look({ active: item.id });
  }
  desk.look({});
}

export function visitSuggestion(desk: Desk, direction: 1 | -1): void {
  visit(desk, direction, ({ id }) => desk.state.board.suggested.has(id));
}

/** Selects the next place that reads `phrase`. Says which of how many it is. */
export function find(desk: Desk, phrase: string, from: number, direction: 1 | -1) {
  const found = [...desk.passage.find(phrase)];
  const ahead =
    direction > 0
      ? found.findIndex(([start]) => start >= from)
      : found.findLastIndex(([start]) => start < from);
  const index = ahead < 0 && direction > 0 ? 0 : (ahead + found.length) % found.length;
  if (found[index]) selectSpan(desk, found[index]);
  return { index, total: found.length, start: found[index]?.[0] ?? from };
}

/** The offset to keep in view. */
export function inView({ board, focus }: Desk["state"]): number | undefined {
  const item = board.items.get(focus.linking?.target ?? focus.active ?? "");
  return focus.selection?.head[0] ?? spansOf(item)[0]?.[0] ?? offsetOf(item, board.items);
}

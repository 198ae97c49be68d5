/** The tags and arcs above one line. */
import type { Span } from "@/lib/passage";
import type { Lines } from "./lines";
import {
  type Arc,
  type Foot,
  LANE,
  type Mark,
  type Row,
  type Shown,
  type ShownEntity,
  type ShownRelation,
  type ShownSection,
  type Tag,
  TEXT,
} from "./shapes";
import { hidden, type Order, ORDERS, stack } from "./stacking";

/** An entity with its bars on each line that it touches. Its arcs meet it on the first. */
export interface Measured {
  entity: ShownEntity;
  first?: number;
  bars: Map<number, Span[]>;
}
export interface Link {
  relation: ShownRelation;
  source: Measured;
  target: Measured;
}
export interface Content extends Pick<Row, "inSection" | "dimmed"> {
  entities: Measured[];
  links: Link[];
  headings: ShownSection[];
}

const HEADING = 24;
const BLANK = 14;
/** An arc to another line quotes this much of its other end. */
const QUOTED = 16;

export function measure(lines: Lines, entity: ShownEntity): Measured {
  const pieces = entity.spans.flatMap((span) => [...lines.pieces(span as Span)]);
  pieces.sort((a, b) => a.line - b.line || a.left - b.left);
  const bars = new Map<number, Span[]>();
  for (const { line, left, right } of pieces)
    bars.set(line, [...(bars.get(line) ?? []), [left, right]]);
  return { entity, first: pieces[0]?.line, bars };
}

function tagFor(lines: Lines, text: string, left = 0): Tag {
  const width = Math.min(Math.ceil(lines.rulers.label.width(text)) + 10, lines.width);
  return { text, width, left: Math.max(0, Math.min(left, lines.width - width)) };
}

function caption({ label, type, flagged, note }: Shown): string {
  return `${label ?? type}${flagged ? " ?" : ""}${note ? " *" : ""}`;
}

function markOf(lines: Lines, line: number, { entity, first, bars: all }: Measured): Mark {
  const bars = all.get(line)!;
  const tag = tagFor(lines, (line === first ? "" : "… ") + caption(entity), bars[0][0]);
  const to = Math.max(bars.at(-1)![1], tag.left + tag.width);
  return { entity, bars, tag, feet: 0, lane: 0, from: tag.left, to };
}

function arcOf(lines: Lines, line: number, link: Link, marks: Map<Measured, Mark>): Arc {
  const { relation } = link;
  const unplaced = { relation, from: 0, to: 0, lane: 0 };
  const foot = (end: Measured): Foot => {
    const mark = marks.get(end)!;
    mark.feet++;
    return { mark, x: mark.tag.left };
  };
  if (link.source.first === link.target.first) {
    const tag = tagFor(lines, caption(relation));
    return { ...unplaced, tag, source: foot(link.source), target: foot(link.target) };
  }
  const leaving = link.source.first === line;
  const [near, far] = leaving ? [link.source, link.target] : [link.target, link.source];
  const [start, end] = far.entity.spans[0];
  const words = lines.passage.slice(start, Math.min(end, start + QUOTED)).replace(/\s+/g, " ");
  const arrow = relation.symmetric ? "·" : leaving ? "→" : "←";
  const cut = end > start + QUOTED ? "…" : "";
  const tag = tagFor(lines, `${caption(relation)} ${arrow} ${words}${cut}`);
  // The arc leaves the upper line to the right, and enters the lower one from the left.
  const here = foot(near);
  const [middle, reach] = [here.x + here.mark!.tag.width / 2, tag.width + 44];
  const open = {
    x:
      far.first! < line
        ? Math.max(middle - reach, -14)
        : Math.min(middle + reach, lines.width + 14),
  };
  return { ...unplaced, tag, source: leaving ? here : open, target: leaving ? open : here };
}

/** `spare` lanes are kept free, so that a first tag moves no text. */
export function arrange(lines: Lines, line: number, content: Content, spare: number): Row {
  const cost = (row: Row) => hidden(row) + row.rise / LANE;
  let best = attempt(lines, line, content, spare, ORDERS[0]);
  for (const order of ORDERS.slice(1)) {
    if (!hidden(best)) break;
    const other = attempt(lines, line, content, spare, order);
    if (cost(other) < cost(best)) best = other;
  }
  return best;
}

function attempt(lines: Lines, line: number, content: Content, spare: number, order: Order): Row {
  const { entities, links, ...rest } = content;
  const marks = new Map(entities.map((one) => [one, markOf(lines, line, one)]));
  const arcs = links.map((link) => arcOf(lines, line, link, marks));
  const row = { ...rest, marks: [...marks.values()], arcs, rise: 0 };
  stack(row, lines.width, order);
  const lanes = [...row.marks, ...arcs].reduce((most, { lane }) => Math.max(most, lane + 1), spare);
  const blank = lines.spans[line][0] === lines.spans[line][1] && !marks.size;
  const above = blank ? BLANK - TEXT : Math.ceil(lanes * LANE) + (lanes > 1 ? 4 : 0);
  row.rise = above + (row.headings.length ? HEADING : 0);
  return row;
}

const each = <T>(a: T[], b: T[], same: (a: T, b: T) => boolean = Object.is) =>
  a.length === b.length && a.every((one, index) => same(one, b[index]));

const sameLink = (a: Link, b: Link) =>
  a.source === b.source &&
  a.target === b.target &&
  a.relation.id === b.relation.id &&
  a.relation.suggested === b.relation.suggested &&
  a.relation.symmetric === b.relation.symmetric &&
  caption(a.relation) === caption(b.relation);

export const looksAlike = (a: Content, b: Content) =>
  a.inSection === b.inSection &&
  a.dimmed === b.dimmed &&
  each(a.entities, b.entities) &&
  each(a.links, b.links, sameLink) &&
  each(a.headings, b.headings);

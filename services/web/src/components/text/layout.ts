import { bisect, type Span } from "@/lib/passage";
import type { Lines } from "./lines";

interface Shown {
  id: string;
  type: string;
  /** Drawn in place of the type's name. */
  label?: string;
  /** Drawn dashed. */
  suggested?: boolean;
  flagged?: boolean;
  note?: string | null;
}
export type ShownEntity = Shown & { spans: number[][] };
export type ShownRelation = Shown & { source: string; target: string; symmetric?: boolean };
export type ShownSection = Omit<Shown, "id"> & { id?: string; span: number[] };

export interface ShownGraph {
  entities?: readonly ShownEntity[];
  relations?: readonly ShownRelation[];
  sections?: readonly ShownSection[];
}

/** Something drawn above a line: it takes the room from `from` to `to` in one lane. */
interface Placed {
  from: number;
  to: number;
  lane: number;
}
interface Tag {
  text: string;
  left: number;
  width: number;
}
export type Mark = Placed & { entity: ShownEntity; bars: Span[]; tag?: Tag };
/** An end of an arc: on an entity's tag, or open if the arc goes on in another line. */
export type Foot = { x: number; mark?: Mark };
export type Arc = Placed & { relation: ShownRelation; source: Foot; target: Foot; tag: Tag };

export interface Row {
  top: number;
  /** From the row's top to its text. */
  rise: number;
  marks: Mark[];
  arcs: Arc[];
  headings: ShownSection[];
  inSection: boolean;
}

export const TEXT = 24;
export const LANE = 19;
export const HEADING = 24;
const BLANK = 10;
const GAP = 3;

const clash = (a: Omit<Placed, "lane">, b: Placed) => a.from < b.to + GAP && b.from < a.to + GAP;

function tagFor(lines: Lines, text: string, place: (width: number) => number): Tag {
  const width = Math.min(Math.ceil(lines.rulers.label.width(text)) + 10, lines.width);
  return { text, width, left: Math.max(0, Math.min(place(width), lines.width - width)) };
}

function caption({ label, type, flagged, note }: Shown): string {
  return `${label ?? type}${flagged ? " ?" : ""}${note ? " *" : ""}`;
}

function markEntity(lines: Lines, rows: Row[], entity: ShownEntity) {
  const bars = new Map<number, Span[]>();
  for (const span of entity.spans.toSorted((a, b) => a[0] - b[0])) {
    for (const { line, left, right } of lines.pieces(span as Span)) {
      bars.set(line, [...(bars.get(line) ?? []), [left, right]]);
    }
  }
  let first: { line: number; mark: Mark } | undefined;
  for (const [line, onLine] of bars) {
    const [left, right] = [onLine[0][0], onLine.at(-1)![1]];
    const tag = tagFor(lines, (first ? "… " : "") + caption(entity), () => left);
    const mark = {
      entity,
      bars: onLine,
      tag,
      lane: 0,
      from: tag.left,
      to: Math.max(right, tag.left + tag.width),
    };
    rows[line].marks.push(mark);
    first ??= { line, mark };
  }
  return first;
}

/** Shorter entities lie nearer the text, so nesting reads upwards. */
function stackMarks(marks: Mark[]): void {
  const length = ({ bars }: Mark) => bars.at(-1)![1] - bars[0][0];
  marks.sort((a, b) => length(a) - length(b) || a.from - b.from);
  const lanes: Mark[][] = [];
  for (const mark of marks) {
    while (lanes[mark.lane]?.some((other) => clash(mark, other))) mark.lane++;
    (lanes[mark.lane] ??= []).push(mark);
  }
}

/** Spreads the arcs that meet on a tag along it, in an order that keeps them from crossing. */
function spreadFeet(arcs: Arc[]): void {
  const ends = arcs.flatMap(({ source, target }) => [
    { foot: source, reach: target.x - source.x },
    { foot: target, reach: source.x - target.x },
  ]);
  for (const [mark, met] of Map.groupBy(ends, ({ foot }) => foot.mark)) {
    if (!mark?.tag) continue;
    const { left, width } = mark.tag;
    met.sort((a, b) => Math.sign(a.reach) - Math.sign(b.reach) || b.reach - a.reach);
    met.forEach(({ foot }, i) => (foot.x = left + (width * (i + 1)) / (met.length + 1)));
  }
}

function stackArcs(lines: Lines, { marks, arcs }: Row): void {
  spreadFeet(arcs);
  const length = (arc: Arc) => Math.abs(arc.source.x - arc.target.x);
  const placed: Placed[] = [...marks];
  for (const arc of arcs.sort((a, b) => length(a) - length(b))) {
    const [left, right] = [arc.source.x, arc.target.x].sort((a, b) => a - b);
    arc.tag = tagFor(lines, arc.tag.text, (width) => (left + right - width) / 2);
    arc.from = Math.min(left, arc.tag.left);
    arc.to = Math.max(right, arc.tag.left + arc.tag.width);
    // Half a lane above a tag leaves room for the arrowhead.
    for (const other of placed) {
      if (clash(arc, other))
        arc.lane = Math.max(arc.lane, other.lane + ("bars" in other ? 1.4 : 0.85));
    }
    placed.push(arc);
  }
}

/** Where every line, tag and arc of a graph goes. */
export class Layout {
  readonly rows: Row[];
  readonly height: number;
  /** The line on which each annotation starts. */
  readonly lineOf = new Map<string, number>();

  constructor(
    readonly lines: Lines,
    graph: ShownGraph,
    /** Lanes kept free above every line, so that a first tag moves no text. */
    spare: number,
  ) {
    this.rows = lines.spans.map(() => ({
      top: 0,
      rise: 0,
      marks: [],
      arcs: [],
      headings: [],
      inSection: false,
    }));
    const anchors = new Map<string, { line: number; mark: Mark }>();
    for (const entity of graph.entities ?? []) {
      const anchor = markEntity(lines, this.rows, entity);
      if (!anchor) continue;
      anchors.set(entity.id, anchor);
      this.lineOf.set(entity.id, anchor.line);
    }
    for (const relation of graph.relations ?? []) {
      const [source, target] = [anchors.get(relation.source), anchors.get(relation.target)];
      if (source && target) this.join(relation, source, target);
    }
    for (const section of graph.sections ?? []) this.head(section);

    let top = 0;
    this.rows.forEach((row, line) => {
      stackMarks(row.marks);
      if (row.arcs.length) stackArcs(lines, row);
      const lanes = [...row.marks, ...row.arcs].reduce(
        (most, { lane }) => Math.max(most, lane + 1),
        spare,
      );
      const blank = lines.spans[line][0] === lines.spans[line][1] && !row.marks.length;
      const above = blank ? BLANK - TEXT : Math.ceil(lanes * LANE) + (lanes > 1 ? 4 : 0);
      row.top = top;
      row.rise = above + (row.headings.length ? HEADING : 0);
      top += row.rise + TEXT;
    });
    this.height = top;
  }

  lineAt(y: number): number {
    return Math.max(0, bisect(this.rows.length, (i) => this.rows[i].top <= y) - 1);
  }

  textTop(line: number): number {
    return this.rows[line].top + this.rows[line].rise;
  }

  private join(relation: ShownRelation, ...ends: { line: number; mark: Mark }[]): void {
    const [source, target] = ends.map(({ mark }) => ({
      mark,
      x: mark.tag!.left + mark.tag!.width / 2,
    }));
    const tag = tagFor(this.lines, caption(relation), () => 0);
    const add = (line: number, source: Foot, target: Foot) =>
      this.rows[line].arcs.push({ relation, source, target, tag, from: 0, to: 0, lane: 0 });
    const [from, to] = ends.map(({ line }) => line);
    this.lineOf.set(relation.id, from);
    if (from === to) return void add(from, source, target);
    // The arc leaves the upper line to the right and enters the lower one from the left.
    const open = ({ x }: Foot, line: number): Foot => {
      if (line > Math.min(from, to)) return { x: -14 };
      const beyond = Math.max(this.lines.x(line, Infinity), x + tag.width + 30);
      return { x: Math.min(beyond, this.lines.width) + 14 };
    };
    add(from, source, open(source, from));
    add(to, open(target, to), target);
  }

  private head(section: ShownSection): void {
    const [start, end] = section.span;
    if (end <= this.lines.range[0] || start >= this.lines.range[1]) return;
    const first = this.lines.at(start);
    this.rows[first].headings.push(section);
    if (section.id) this.lineOf.set(section.id, first);
    for (const row of this.rows.slice(first, this.lines.at(end - 1) + 1)) row.inSection = true;
  }
}

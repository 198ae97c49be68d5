import { bisect, type Span } from "@/lib/passage";
import type { Lines } from "./lines";
import { stack } from "./stacking";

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
  /** If there are sections of these types, the text outside them is dimmed. */
  confined?: readonly string[];
}

/** Something drawn above a line: it takes the room from `from` to `to` in one lane. */
export interface Placed {
  from: number;
  to: number;
  lane: number;
}
interface Tag {
  text: string;
  left: number;
  width: number;
}
export type Mark = Placed & { entity: ShownEntity; bars: Span[]; tag: Tag; feet: number };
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
  dimmed: boolean;
}

export const TEXT = 24;
export const LANE = 19;
export const HEADING = 24;
const BLANK = 14;
/** An arc to another line quotes this much of its other end. */
const QUOTED = 16;

function tagFor(lines: Lines, text: string, left = 0): Tag {
  const width = Math.min(Math.ceil(lines.rulers.label.width(text)) + 10, lines.width);
  return { text, width, left: Math.max(0, Math.min(left, lines.width - width)) };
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
    const tag = tagFor(lines, (first ? "… " : "") + caption(entity), left);
    const mark = {
      entity,
      bars: onLine,
      tag,
      feet: 0,
      lane: 0,
      from: tag.left,
      to: Math.max(right, tag.left + tag.width),
    };
    rows[line].marks.push(mark);
    first ??= { line, mark };
  }
  return first;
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
    const wanted = graph.sections?.filter(({ type }) => graph.confined?.includes(type)) ?? [];
    this.rows = lines.spans.map(() => ({
      top: 0,
      rise: 0,
      marks: [],
      arcs: [],
      headings: [],
      inSection: false,
      dimmed: wanted.length > 0,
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
    for (const section of graph.sections ?? []) this.head(section, wanted.includes(section));

    let top = 0;
    this.rows.forEach((row, line) => {
      stack(row, lines.width);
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
    const { lines } = this;
    const [source, target] = ends.map(({ mark }) => (mark.feet++, { mark, x: mark.tag.left }));
    const add = (line: number, source: Foot, target: Foot, tag: Tag) =>
      this.rows[line].arcs.push({ relation, source, target, tag, from: 0, to: 0, lane: 0 });
    const [from, to] = ends.map(({ line }) => line);
    this.lineOf.set(relation.id, from);
    if (from === to) return void add(from, source, target, tagFor(lines, caption(relation)));
    const naming = (arrow: string, { entity }: Mark) => {
      const [start, end] = entity.spans[0];
      const words = lines.passage.slice(start, Math.min(end, start + QUOTED)).replace(/\s+/g, " ");
      const other = ` ${relation.symmetric ? "·" : arrow} ${words}${end > start + QUOTED ? "…" : ""}`;
      return tagFor(lines, caption(relation) + other);
    };
    // The arc leaves the upper line to the right, and enters the lower one from the left.
    const open = ({ mark: { tag } }: typeof source, line: number, label: Tag): Foot => {
      const [middle, reach] = [tag.left + tag.width / 2, label.width + 44];
      return {
        x:
          line > Math.min(from, to)
            ? Math.max(middle - reach, -14)
            : Math.min(middle + reach, lines.width + 14),
      };
    };
    const [leaving, arriving] = [naming("→", target.mark), naming("←", source.mark)];
    add(from, source, open(source, from, leaving), leaving);
    add(to, open(target, to, arriving), target, arriving);
  }

  private head(section: ShownSection, wanted: boolean): void {
    const [start, end] = section.span;
    if (end <= this.lines.range[0] || start >= this.lines.range[1]) return;
    const first = this.lines.at(start);
    this.rows[first].headings.push(section);
    if (section.id) this.lineOf.set(section.id, first);
    for (const row of this.rows.slice(first, this.lines.at(end - 1) + 1)) {
      row.inSection = true;
      row.dimmed &&= !wanted;
    }
  }
}

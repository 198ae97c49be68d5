/** Finds room above one line of text for its tags and arcs. */
import type { Span } from "@/lib/passage";
import type { Arc, Mark, Placed, Row } from "./shapes";

const GAP = 2;
/** A tag slides along its bar in these steps, and always keeps this much on it. */
const SLIDE = 10;
/** The width that each arc needs where it meets a tag. */
const FOOT = 7;
/** A label that slides off its arc keeps this much on it. */
const HOLD = 12;
/** Costs, in lanes. */
const PER_PIXEL = 0.012;
const COVERING = 4;
const OVERHANGING = 0.7;
/** Beyond this many tags on a line, the search for the best places would be felt. */
const CROWD = 40;

type Stretch = Omit<Placed, "lane">;
const clash = (a: Stretch, b: Stretch) => a.from < b.to + GAP && b.from < a.to + GAP;
const widthOf = (spans: Span[]) => spans.reduce((sum, [from, to]) => sum + to - from, 0);

/** The parts of a tag that no higher tag covers, where an arc can come straight down on it. */
function exposed({ tag, lane }: Mark, marks: Mark[]): Span[] {
  let free: Span[] = [[tag.left + 3, tag.left + tag.width - 3]];
  for (const other of marks) {
    const [from, to] = [other.tag.left - 3, other.tag.left + other.tag.width + 3];
    if (other.lane <= lane || to < tag.left || from > tag.left + tag.width) continue;
    free = free
      .flatMap(([left, right]): Span[] => [
        [left, Math.min(right, from)],
        [Math.max(left, to), right],
      ])
      .filter(([left, right]) => right - left >= 4);
  }
  return free;
}

function move(mark: Mark, lane: number, left: number): void {
  mark.lane = lane;
  mark.tag.left = left;
  mark.from = Math.min(left, mark.bars[0][0]);
  mark.to = Math.max(left + mark.tag.width, mark.bars.at(-1)![1]);
}

/** Where a tag may start: flush with its bar first. */
function starts({ tag, bars }: Mark, width: number): number[] {
  const found = [tag.left];
  const [least, most] = [bars[0][0] - tag.width + 2 * SLIDE, bars[0][1] - SLIDE];
  for (let shift = SLIDE; shift <= 16 * SLIDE; shift += SLIDE) {
    if (tag.left + shift <= Math.min(most, width - tag.width)) found.push(tag.left + shift);
    if (tag.left - shift >= Math.max(least, -SLIDE)) found.push(tag.left - shift);
  }
  return found;
}

/** Takes the lowest lane, and slides the tag if that saves a lane or leaves arcs a way down. */
function place(mark: Mark, placed: Mark[], waiting: Mark[], width: number): void {
  const home = mark.tag.left;
  const [from, to] = [mark.from - mark.tag.width, mark.to + mark.tag.width];
  const near = placed.filter((other) => other.to >= from && other.from <= to);
  const all = [...placed, mark];
  const starved = (one: Mark, among: Mark[]) =>
    widthOf(exposed(one, among)) < Math.min(one.feet * FOOT, one.tag.width / 2);
  const joined = [
    ...near.filter((one) => one.feet && !starved(one, placed)),
    ...(mark.feet ? [mark] : []),
  ];
  const words = ({ bars }: Mark) => ({ from: bars[0][0], to: bars.at(-1)![1] });
  const neighbours = waiting.map(words).filter((other) => !clash(words(mark), other));
  const lefts = starts(mark, width);
  let best = { cost: Infinity, lane: 0, left: home };
  for (let lane = 0; lane < best.cost; lane++) {
    for (const left of lefts) {
      let cost = lane + Math.abs(left - home) * PER_PIXEL;
      if (cost >= best.cost) break;
      move(mark, lane, left);
      if (near.some((other) => other.lane === lane && clash(mark, other))) continue;
      cost += joined.filter((one) => starved(one, all)).length * COVERING;
      cost += neighbours.filter((other) => clash(mark, other)).length * OVERHANGING;
      if (cost < best.cost) best = { cost, lane, left };
    }
  }
  move(mark, best.lane, best.left);
}

export type Order = (a: Mark, b: Mark) => number;
const extent = ({ bars }: Mark) => bars.at(-1)![1] - bars[0][0];
/** The first puts shorter entities nearer the text, so that nesting reads upwards. */
export const ORDERS: Order[] = [
  (a, b) => extent(a) - extent(b) || a.from - b.from || b.feet - a.feet,
  (a, b) => extent(a) - extent(b) || b.from - a.from || a.feet - b.feet,
  (a, b) => a.feet - b.feet || extent(a) - extent(b),
  (a, b) => b.tag.width - a.tag.width || extent(a) - extent(b),
  (a, b) => a.from - b.from || b.tag.width - a.tag.width,
  (a, b) => b.from - a.from || b.tag.width - a.tag.width,
];

function stackMarks(marks: Mark[], width: number, order: Order): void {
  marks.sort(order);
  if (marks.length <= CROWD)
    return marks.forEach((mark, index) =>
      place(mark, marks.slice(0, index), marks.slice(index + 1), width),
    );
  const lanes: Mark[][] = [];
  for (const mark of marks) {
    while (lanes[mark.lane]?.some((other) => clash(mark, other))) mark.lane++;
    (lanes[mark.lane] ??= []).push(mark);
  }
}

/** The point that lies a share of the way through some stretches. */
function along(spans: Span[], share: number): number {
  let rest = widthOf(spans) * share;
  for (const [from, to] of spans) {
    if (rest <= to - from) return from + rest;
    rest -= to - from;
  }
  return spans.at(-1)![1];
}

/** Spreads the arcs that meet on a tag along it, in an order that keeps them from crossing. */
function spreadFeet({ arcs, marks }: Row): void {
  const free = new Map(
    marks
      .filter(({ feet }) => feet)
      .map((mark) => {
        const open = exposed(mark, marks);
        return [mark, widthOf(open) > mark.feet * 3 ? open : exposed(mark, [])];
      }),
  );
  const feet = arcs.flatMap(({ source, target }) => [source, target]);
  for (const foot of feet) if (foot.mark) foot.x = along(free.get(foot.mark)!, 0.5);
  const ends = arcs.flatMap(({ source, target }) => [
    { foot: source, reach: target.x - source.x },
    { foot: target, reach: source.x - target.x },
  ]);
  for (const [mark, met] of Map.groupBy(ends, ({ foot }) => foot.mark)) {
    if (!mark) continue;
    met.sort((a, b) => Math.sign(a.reach) - Math.sign(b.reach) || b.reach - a.reach);
    met.forEach(
      ({ foot }, i) => (foot.x = Math.round(along(free.get(mark)!, (i + 0.5) / met.length)) + 0.5),
    );
  }
}

/** Centres a label on its arc, or slides it to where the fewest later arcs pass behind it. */
function label({ source, target, tag }: Arc, legs: number[], width: number): void {
  const [left, right] = [source.x, target.x].sort((a, b) => a - b);
  const [least, most] = [left + HOLD - tag.width, right - HOLD].sort((a, b) => a - b);
  const inside = (x: number) => Math.max(-SLIDE, Math.min(x, width - tag.width));
  const middle = (least + most) / 2;
  const cost = (x: number) =>
    legs.filter((leg) => x - 2 < leg && leg < x + tag.width + 2).length +
    Math.abs(x - middle) * 1e-4;
  const beside = legs
    .flatMap((leg) => [leg + 4, leg - tag.width - 4])
    .filter((x) => least <= x && x <= most);
  tag.left = [middle, ...beside].map(inside).reduce((best, x) => (cost(x) < cost(best) ? x : best));
}

function stackArcs(row: Row, width: number): void {
  spreadFeet(row);
  const length = ({ source, target, tag }: Arc) =>
    Math.max(Math.abs(source.x - target.x), tag.width);
  const arcs = row.arcs.sort((a, b) => length(a) - length(b));
  const placed: Placed[] = [...row.marks];
  arcs.forEach((arc, index) => {
    const later = arcs
      .slice(index + 1, index + CROWD)
      .flatMap(({ source, target }) => [source, target]);
    label(
      arc,
      later.flatMap(({ x, mark }) => (mark ? x : [])),
      width,
    );
    arc.from = Math.min(arc.source.x, arc.target.x, arc.tag.left);
    arc.to = Math.max(arc.source.x, arc.target.x, arc.tag.left + arc.tag.width);
    // Half a lane above a tag leaves room for the arrowhead.
    for (const other of placed) {
      if (clash(arc, other))
        arc.lane = Math.max(arc.lane, other.lane + ("bars" in other ? 1.4 : 0.9));
    }
    placed.push(arc);
  });
}

export function stack(row: Row, width: number, order: Order): void {
  if (row.marks.length > 1) stackMarks(row.marks, width, order);
  if (row.arcs.length) stackArcs(row, width);
}

/** How often an arc passes behind a tag or a label on its way down. Crowds are not counted. */
export function hidden({ marks, arcs }: Row): number {
  if (marks.length > CROWD || arcs.length > CROWD) return 0;
  const all = [...marks, ...arcs];
  let times = 0;
  for (const arc of arcs)
    for (const { x, mark } of [arc.source, arc.target])
      for (const { lane, tag } of mark ? all : [])
        if (mark!.lane < lane && lane < arc.lane && tag.left < x && x < tag.left + tag.width)
          times++;
  return times;
}

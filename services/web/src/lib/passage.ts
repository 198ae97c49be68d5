export type Span = [start: number, end: number];

const WORD = /[\p{L}\p{M}]+|\p{N}+(?:[.,]\p{N}+)*/uy;
const graphemes = new Intl.Segmenter();
// No word or grapheme that people mark is longer, and it bounds the work on text without spaces.
const REACH = 64;

/** How many items, from the first, satisfy a test that holds for a prefix of them. */
export function bisect(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A text addressed in code points, as the API counts, where JavaScript counts UTF-16 units. */
export class Passage {
  readonly length: number;
  private readonly pairs: number[];

  constructor(readonly raw: string) {
    this.pairs = Array.from(raw.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), ({ index }) => index);
    this.length = raw.length - this.pairs.length;
  }

  unit(point: number): number {
    return point + bisect(this.pairs.length, (i) => this.pairs[i] - i < point);
  }

  point(unit: number): number {
    return unit - bisect(this.pairs.length, (i) => this.pairs[i] < unit);
  }

  slice(start: number, end: number): string {
    return this.raw.slice(this.unit(start), this.unit(end));
  }

  quote(spans: Span[]): string {
    return spans.map(([start, end]) => this.slice(start, end)).join(" ");
  }

  /** The visible character that holds an offset: a letter with its accents, or a whole emoji. */
  character(at: number): Span {
    const from = this.unit(Math.max(0, at - REACH));
    const near = this.raw.slice(from, this.unit(at + REACH));
    const found = graphemes.segment(near).containing(this.unit(at) - from);
    if (!found) return [this.length, this.length];
    const start = from + found.index;
    return [this.point(start), this.point(start + found.segment.length)];
  }

  /** The word or number that holds an offset, or else its character. */
  word(at: number): Span {
    const unit = this.unit(at);
    for (let start = this.unit(Math.max(0, at - REACH)); start <= unit;) {
      WORD.lastIndex = start;
      const end = WORD.test(this.raw) ? WORD.lastIndex : start + 1;
      if (end > unit && end - start > 1) return [this.point(start), this.point(end)];
      start = end;
    }
    return this.character(at);
  }

  /** The first word or character after an offset, or before it, that is not white space. */
  step(from: number, direction: 1 | -1, exact: boolean): Span | undefined {
    let at = direction > 0 ? from : from - 1;
    while (at >= 0 && at < this.length && this.blank(at)) at += direction;
    if (at < 0 || at >= this.length) return undefined;
    return exact ? this.character(at) : this.word(at);
  }

  /** A stretch without its outer white space, grown to whole words or whole characters. */
  snap([start, end]: Span, exact: boolean): Span | undefined {
    const [first, last] = [this.step(start, 1, exact), this.step(end, -1, exact)];
    return first && last && first[0] < last[1] && start < end ? [first[0], last[1]] : undefined;
  }

  /** Where a phrase stands, whatever its letter case and spacing. */
  *find(phrase: string): Generator<Span> {
    const words = phrase.trim().split(/\s+/);
    if (!words[0]) return;
    const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+");
    for (const { index, 0: found } of this.raw.matchAll(new RegExp(pattern, "giu"))) {
      yield [this.point(index), this.point(index + found.length)];
    }
  }

  private blank(at: number): boolean {
    return /\s/.test(this.raw[this.unit(at)]);
  }
}

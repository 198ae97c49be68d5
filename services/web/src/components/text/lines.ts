import { bisect, type Passage, type Span } from "@/lib/passage";
import type { Rulers } from "./measure";

/** A text broken into the lines that fit a width. Annotations never move a break. */
export class Lines {
  readonly spans: Span[] = [];

  constructor(
    readonly passage: Passage,
    readonly rulers: Rulers,
    readonly width: number,
    readonly range: Span,
  ) {
    const from = passage.unit(range[0]);
    const shown = passage.raw.slice(from, passage.unit(range[1]));
    let start = 0;
    for (const { index, 0: lineBreak } of shown.matchAll(/\r\n|[\n\r\f\v\u2028\u2029]|$/g)) {
      if (lineBreak || index > start || !start) this.wrap(from + start, from + index);
      start = index + lineBreak.length;
    }
  }

  /** The line that holds an offset. */
  at(offset: number): number {
    return Math.max(0, bisect(this.spans.length, (i) => this.spans[i][0] <= offset) - 1);
  }

  x(line: number, offset: number): number {
    const { passage } = this;
    const [start, end] = this.spans[line];
    const until = passage.unit(Math.min(offset, end));
    return Math.min(this.width, this.rulers.text.width(passage.raw, passage.unit(start), until));
  }

  /** The character under `x`, and the gap between characters that is nearest to it. */
  locate(line: number, x: number): { character: number; gap: number } {
    const [start, end] = this.spans[line];
    const character = start + bisect(end - start, (i) => this.x(line, start + i + 1) <= x);
    if (character >= end) return { character: end, gap: end };
    const [before, after] = this.passage.character(character);
    const middle = (this.x(line, before) + this.x(line, after)) / 2;
    return { character, gap: x < middle ? before : after };
  }

  /** The part of a span on each line that it touches, among the lines `first` to `last`. */
  *pieces([start, end]: Span, first = 0, last = Infinity) {
    if (end < this.range[0] || start >= Math.max(this.range[1], 1)) return;
    const [top, bottom] = [this.at(start), this.at(Math.max(start, end - 1))];
    for (let line = Math.max(top, first); line <= Math.min(bottom, last); line++) {
      const [left, right] = [this.x(line, start), this.x(line, end)];
      if (right > left) yield { line, left, right };
      else if (top === bottom && end > this.range[0]) yield { line, left, right: left + 4 };
    }
  }

  private wrap(from: number, to: number): void {
    const { passage, rulers } = this;
    const { raw } = passage;
    let [start, used] = [from, 0];
    const breakAt = (end: number) => {
      this.spans.push([passage.point(start), passage.point(end)]);
      [start, used] = [end, 0];
    };
    for (let word = from, end = from; word < to; word = end) {
      while (end < to && raw.charCodeAt(end) > 32) end++;
      const wide = rulers.text.width(raw, word, end);
      if (word > start && wide && used + wide > this.width) breakAt(word);
      if (wide <= this.width) used += wide;
      else {
        for (const { index, 0: letter } of raw.slice(word, end).matchAll(/\P{M}\p{M}*/gu)) {
          if (used + rulers.text.width(letter) > this.width) breakAt(word + index);
          used += rulers.text.width(letter);
        }
      }
      if (end < to) used += rulers.text.width(raw, end, ++end);
    }
    breakAt(to);
  }
}

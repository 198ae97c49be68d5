import { bisect, type Passage, type Span } from "@/lib/passage";
import { RIGHT_TO_LEFT, runsLeft, stretches } from "./bidi";
import type { Rulers } from "./measure";

/** A text broken into the lines that fit a width. Annotations never move a break. */
export class Lines {
  readonly spans: Span[] = [];
  /** The lines of paragraphs with right-to-left text, each with whether it starts on the right. */
  readonly mixed = new Map<number, boolean>();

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
      const [first, paragraph] = [this.spans.length, shown.slice(start, index)];
      if (lineBreak || index > start || !start) this.wrap(from + start, from + index);
      if (RIGHT_TO_LEFT.test(paragraph)) {
        const leftwards = runsLeft(paragraph);
        for (let line = first; line < this.spans.length; line++) this.mixed.set(line, leftwards);
      }
      start = index + lineBreak.length;
    }
  }

  /** The line that holds an offset. */
  at(offset: number): number {
    return Math.max(0, bisect(this.spans.length, (i) => this.spans[i][0] <= offset) - 1);
  }

  /** Where a span starts (0) or ends (1) at an offset. They differ where the direction turns. */
  x(line: number, offset: number, edge = 0): number {
    const { passage } = this;
    const [start, end] = this.spans[line];
    if (this.mixed.has(line)) {
      const letter = passage.character(Math.max(start, Math.min(offset - edge, end - 1)));
      const [box = [0, 0]] = this.measure(line, [letter])[0];
      return box[this.runsLeft(line, letter) ? 1 - edge : edge];
    }
    const until = passage.unit(Math.min(offset, end));
    return Math.min(this.width, this.rulers.text.width(passage.raw, passage.unit(start), until));
  }

  /** The character under `x`, and the gap between characters that is nearest to it. */
  locate(line: number, x: number): { character: number; gap: number } {
    const [start, end] = this.spans[line];
    if (this.mixed.has(line)) return this.locateMixed(line, x);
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
      if (this.mixed.has(line)) {
        for (const [left, right] of this.measure(line, [[start, end]])[0])
          yield { line, left, right };
        continue;
      }
      const [left, right] = [this.x(line, start), this.x(line, end)];
      if (right > left) yield { line, left, right };
      else if (top === bottom && end > this.range[0]) yield { line, left, right: left + 4 };
    }
  }

  private measure(line: number, parts: Span[]): Span[][] {
    const { passage } = this;
    const [start, end] = this.spans[line];
    const unit = (at: number) =>
      passage.unit(Math.max(start, Math.min(at, end))) - passage.unit(start);
    const units = parts.map((part) => part.map(unit) as Span);
    return stretches(passage.slice(start, end), this.mixed.get(line)!, this.width, units);
  }

  private runsLeft(line: number, letter: Span): boolean {
    return runsLeft(this.passage.slice(...letter), this.mixed.get(line));
  }

  private locateMixed(line: number, x: number) {
    const [start, end] = this.spans[line];
    const letters: Span[] = [];
    for (let at = start; at < end; at = letters.at(-1)![1])
      letters.push(this.passage.character(at));
    const boxes = this.measure(line, letters).map(([box]) => box ?? [Infinity, Infinity]);
    const distances = boxes.map(([left, right]) => Math.max(left - x, x - right, 0));
    const nearest = distances.indexOf(Math.min(...distances));
    const [letter, [left, right]] = [letters[nearest], boxes[nearest]];
    const past = x < (left + right) / 2 === this.runsLeft(line, letter);
    return { character: distances[nearest] > 1 ? end : letter[0], gap: letter[past ? 1 : 0] };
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

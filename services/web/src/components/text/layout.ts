import { bisect } from "@/lib/passage";
import type { Lines } from "./lines";
import { arrange, type Content, looksAlike, measure, type Measured } from "./row";
import { type Row, type ShownEntity, type ShownGraph, TEXT } from "./shapes";

/** Where every line, tag and arc of a graph goes. */
export class Layout {
  readonly tops: number[] = [];
  readonly height: number = 0;

  constructor(
    readonly lines: Lines,
    readonly rows: Row[],
  ) {
    for (const { rise } of rows) {
      this.tops.push(this.height);
      this.height += rise + TEXT;
    }
  }

  lineAt(y: number): number {
    return Math.max(0, bisect(this.tops.length, (i) => this.tops[i] <= y) - 1);
  }

  textTop(line: number): number {
    return this.tops[line] + this.rows[line].rise;
  }
}

/** Lays graphs over one set of lines. Only the rows that an edit touches are arranged again. */
export class Compositor {
  private readonly measured = new WeakMap<ShownEntity, Measured>();
  private readonly last: { content: Content; row: Row }[] = [];

  constructor(
    private readonly lines: Lines,
    private readonly spare: number,
  ) {}

  lay(graph: ShownGraph): Layout {
    const rows = this.contents(graph).map((content, line) => {
      if (!this.last[line] || !looksAlike(this.last[line].content, content))
        this.last[line] = { content, row: arrange(this.lines, line, content, this.spare) };
      return this.last[line].row;
    });
    return new Layout(this.lines, rows);
  }

  private contents({ entities = [], relations = [], sections = [], confined }: ShownGraph) {
    const { lines, measured } = this;
    const wanted = sections.filter(({ type }) => confined?.includes(type));
    const contents = lines.spans.map((): Content => ({
      entities: [],
      links: [],
      headings: [],
      inSection: false,
      dimmed: wanted.length > 0,
    }));
    const ends = new Map<string, Measured>();
    for (const entity of entities) {
      let one = measured.get(entity);
      if (!one) measured.set(entity, (one = measure(lines, entity)));
      for (const line of one.bars.keys()) contents[line].entities.push(one);
      if (relations.length && one.bars.size) ends.set(entity.id, one);
    }
    for (const relation of relations) {
      const [source, target] = [ends.get(relation.source), ends.get(relation.target)];
      if (!source || !target) continue;
      for (const line of new Set([source.first!, target.first!]))
        contents[line].links.push({ relation, source, target });
    }
    for (const section of sections) {
      const [start, end] = section.span;
      if (end <= lines.range[0] || start >= lines.range[1]) continue;
      contents[lines.at(start)].headings.push(section);
      for (const content of contents.slice(lines.at(start), lines.at(end - 1) + 1)) {
        content.inSection = true;
        content.dimmed &&= !wanted.includes(section);
      }
    }
    return contents;
  }
}

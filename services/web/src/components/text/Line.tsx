import { type CSSProperties, memo } from "react";
import type { Lines } from "./lines";
import { printable } from "./measure";
import { type Arc, type Foot, LANE, type Mark, type Row, TEXT } from "./shapes";

export interface Emphasis {
  /** Outlined: the chosen annotation, and the ends of a chosen relation. */
  active?: ReadonlySet<string>;
  /** If given, every other annotation fades. */
  only?: ReadonlySet<string>;
}

interface Props extends Emphasis {
  lines: Lines;
  line: number;
  row: Row;
  top: number;
  color: (type: string) => string;
}

const TAG = 16;
const laneTop = (row: Row, lane: number) => row.rise - TAG - lane * LANE;

function state(
  { id, suggested }: { id?: string; suggested?: boolean },
  { active, only }: Emphasis,
) {
  return {
    "data-id": id,
    "data-suggested": suggested || undefined,
    "data-active": (id && active?.has(id)) || undefined,
    "data-faded": (only && !only.has(id ?? "")) || undefined,
  };
}

function MarkView({ mark, row }: { mark: Mark; row: Row }) {
  const top = laneTop(row, mark.lane);
  const [start, end] = [mark.bars[0][0], mark.bars.at(-1)![1]];
  return (
    <>
      {mark.bars.length > 1 && (
        <i className="gap" style={{ left: start, width: end - start, top: top + TAG - 2 }} />
      )}
      {mark.bars.map(([left, right], index) => (
        <span key={index}>
          <i className="wash" style={{ left, width: right - left, top: row.rise + 1 }} />
          <i className="bar" style={{ left, width: right - left, top: top + TAG - 2 }} />
        </span>
      ))}
      <b className="tag" style={{ left: mark.tag.left, width: mark.tag.width, top }}>
        {mark.tag.text}
      </b>
    </>
  );
}

function arcPath(row: Row, { source, target, lane, relation }: Arc): string {
  const y = laneTop(row, lane) + TAG / 2 + 0.5;
  const bend = Math.sign(target.x - source.x) * Math.min(6, Math.abs(target.x - source.x) / 2);
  const ground = (foot: Foot) => laneTop(row, foot.mark!.lane) - 1;
  const head = (foot: Foot) => (foot.mark ? `M${foot.x - 3} ${ground(foot) - 4}l3 4l3 -4` : "");
  return [
    source.mark ? `M${source.x} ${ground(source)}V${y + 6}q0 -6 ${bend} -6` : `M${source.x} ${y}`,
    target.mark ? `H${target.x - bend}q${bend} 0 ${bend} 6V${ground(target)}` : `H${target.x}`,
    relation.symmetric ? "" : head(target),
  ].join("");
}

export const Line = memo(function Line({ lines, line, row, top, color, ...emphasis }: Props) {
  const [start, end] = lines.spans[line];
  return (
    <div
      className="line"
      data-in-section={row.inSection || undefined}
      data-dimmed={row.dimmed || undefined}
      style={{ top, height: row.rise + TEXT }}
    >
      <div aria-hidden>
        {row.headings.length > 0 && (
          <div className="headings">
            {row.headings.map((section, index) => (
              <b key={index} className="heading" {...state(section, emphasis)}>
                {section.label ?? section.type}
              </b>
            ))}
          </div>
        )}
        {row.arcs.map((arc, index) => (
          <div
            key={index}
            className="arc"
            data-joined={
              emphasis.active?.has(arc.relation.source) ||
              emphasis.active?.has(arc.relation.target) ||
              undefined
            }
            {...state(arc.relation, emphasis)}
          >
            <svg>
              <path d={arcPath(row, arc)} />
            </svg>
            <b
              className="tag"
              style={{ left: arc.tag.left, width: arc.tag.width, top: laneTop(row, arc.lane) + 1 }}
            >
              {arc.tag.text}
            </b>
          </div>
        ))}
        {row.marks.map((mark) => (
          <div
            key={mark.entity.id}
            className="mark toned"
            style={{ "--tone": color(mark.entity.type) } as CSSProperties}
            {...state(mark.entity, emphasis)}
          >
            <MarkView mark={mark} row={row} />
          </div>
        ))}
      </div>
      {end > start && (
        <div
          className="words"
          dir={lines.mixed.get(line) ? "rtl" : undefined}
          data-start={start}
          style={{ top: row.rise }}
        >
          {printable(lines.passage.slice(start, end))}
        </div>
      )}
    </div>
  );
});

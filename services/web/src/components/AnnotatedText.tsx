import { VisuallyHidden } from "@mantine/core";
import { useMemo } from "react";
import { Passage, type Span } from "@/lib/passage";
import type { ShownGraph } from "./text/shapes";
import { annotationAt, Sheet } from "./text/Sheet";

interface Props {
  text: string;
  /** Keep its identity between renders. An annotation may add `label`, and `suggested` for dashes. */
  graph?: ShownGraph;
  /** Show only this part of the text. Offsets count code points of the whole text. */
  range?: number[];
  /** Ids to outline. The first is scrolled into view, or else the first highlight. */
  active?: string[];
  highlights?: number[][];
  onPick?: (id: string) => void;
  maxHeight?: number | string;
  /** Names the region for screen readers. */
  label?: string;
}

const NOTHING: ShownGraph = {};
const SPOKEN = 100;

/** A read-only text with its entities, relations and sections. */
export function AnnotatedText({
  text,
  graph = NOTHING,
  range,
  active,
  highlights,
  onPick,
  maxHeight,
  label = "Document text",
}: Props) {
  const passage = useMemo(() => new Passage(text), [text]);
  const chosen = useMemo(() => new Set(active), [active]);
  const entities = graph.entities ?? [];
  const first = graph.relations?.find(({ id }) => id === active?.[0])?.source ?? active?.[0];
  const [start, end] = range ?? [0, passage.length];
  return (
    <>
      <Sheet
        {...{ passage, graph }}
        aria-label={label}
        range={[Math.max(start, 0), Math.min(end, passage.length)]}
        active={chosen}
        highlights={highlights as Span[]}
        reveal={entities.find(({ id }) => id === first)?.spans[0][0] ?? highlights?.[0]?.[0]}
        style={{ maxHeight }}
        onClick={({ target }) => annotationAt(target) && onPick?.(annotationAt(target)!)}
      />
      <VisuallyHidden>
        {entities
          .filter(({ spans }) => spans[0][0] >= start && spans[0][0] < end)
          .slice(0, SPOKEN)
          .map(
            (entity) => `${entity.label ?? entity.type}: ${passage.quote(entity.spans as Span[])}`,
          )
          .join("; ")}
      </VisuallyHidden>
    </>
  );
}

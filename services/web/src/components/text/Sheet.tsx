import "./text.css";

import {
  type ComponentProps,
  type ReactNode,
  type Ref,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Passage, Span } from "@/lib/passage";
import { useTypeColor } from "../TypeBadge";
import { Compositor, type Layout } from "./layout";
import { type Emphasis, Line } from "./Line";
import { Lines } from "./lines";
import { useRulers } from "./measure";
import { type Row, type ShownGraph, TEXT } from "./shapes";

export interface SheetHandle {
  layout: Layout;
  /** The element from whose corner the layout measures. */
  page: HTMLElement;
}

interface Props extends Emphasis, Omit<ComponentProps<"div">, "children" | "ref"> {
  passage: Passage;
  graph: ShownGraph;
  range?: Span;
  /** Stretches of text to tint. */
  highlights?: Span[];
  /** An offset to keep in view. */
  reveal?: number;
  spare?: number;
  ref?: Ref<SheetHandle | undefined>;
  children?: (layout: Layout) => ReactNode;
}

/** Lines are drawn this far above and below the window, and again after each step of scrolling. */
const OVERSCAN = 900;
const STEP = 300;

/** Only the lines that hold what is chosen are drawn again when the choice moves. */
function touches({ marks, arcs, headings }: Row, ids: ReadonlySet<string>): boolean {
  return (
    marks.some(({ entity }) => ids.has(entity.id)) ||
    arcs.some(({ relation: { id, source, target } }) =>
      [id, source, target].some((one) => ids.has(one)),
    ) ||
    headings.some(({ id }) => !!id && ids.has(id))
  );
}

/** A text under its graph. It draws only the lines near the window, so any length scrolls. */
export function Sheet({
  passage,
  graph,
  range,
  highlights,
  reveal,
  spare = 0,
  active,
  only,
  ref,
  children,
  ...rest
}: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const page = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [step, setStep] = useState(0);
  const rulers = useRulers();
  const color = useTypeColor();
  const [start, end] = range ?? [0, passage.length];
  const compositor = useMemo(
    () =>
      width ? new Compositor(new Lines(passage, rulers, width, [start, end]), spare) : undefined,
    [passage, rulers, width, start, end, spare],
  );
  const layout = useMemo(() => compositor?.lay(graph), [compositor, graph]);
  useImperativeHandle(ref, () => layout && { layout, page: page.current! }, [layout]);

  useLayoutEffect(() => {
    const measure = () => setWidth(page.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    observer.observe(scroller.current!);
    measure();
    return () => observer.disconnect();
  }, []);

  // When tags come or go, the text that the reader is looking at stays where it is.
  const drawn = useRef<Layout>(undefined);
  useLayoutEffect(() => {
    const [before, box] = [drawn.current, scroller.current!];
    drawn.current = layout;
    if (!before || !layout || before === layout || !box.scrollTop) return;
    const y = (of: Layout, offset: number) => of.textTop(of.lines.at(offset));
    const seen =
      reveal !== undefined &&
      Math.abs(y(before, reveal) - box.scrollTop - box.clientHeight / 2) < box.clientHeight / 2;
    const anchor = seen ? reveal : before.lines.spans[before.lineAt(box.scrollTop)][0];
    box.scrollTop += y(layout, anchor) - y(before, anchor);
  }, [layout, reveal]);

  const ready = !!layout;
  useLayoutEffect(() => {
    const [layout, box] = [drawn.current, scroller.current!];
    if (!layout || reveal === undefined) return;
    const line = layout.lines.at(reveal);
    const bottom = page.current!.offsetTop + layout.textTop(line) + TEXT;
    const top = Math.max(layout.tops[line], bottom - box.clientHeight / 2);
    if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight - TEXT) {
      box.scrollTop = bottom - box.clientHeight / 2;
      setStep(Math.round(box.scrollTop / STEP));
    }
  }, [reveal, ready]);

  const first = layout?.lineAt(step * STEP - OVERSCAN) ?? 0;
  const last = layout?.lineAt(step * STEP + innerHeight + OVERSCAN) ?? -1;
  return (
    <div
      ref={scroller}
      className="sheet"
      role="region"
      aria-label="Document text"
      tabIndex={0}
      onScroll={({ currentTarget }) => setStep(Math.round(currentTarget.scrollTop / STEP))}
      {...rest}
    >
      <div ref={page} className="page" translate="no" style={{ height: layout?.height }}>
        {layout &&
          highlights
            ?.flatMap((span) => [...layout.lines.pieces(span, first, last)])
            .map(({ line, left, right }, index) => (
              <i
                key={index}
                className="highlight"
                style={{ left, width: right - left, top: layout.textTop(line) }}
              />
            ))}
        {layout?.rows.slice(first, last + 1).map((row, index) => (
          <Line
            key={first + index}
            {...{ row, color, only }}
            lines={layout.lines}
            top={layout.tops[first + index]}
            line={first + index}
            active={active && touches(row, active) ? active : undefined}
          />
        ))}
        {layout && children?.(layout)}
      </div>
    </div>
  );
}

/** The annotation whose tag an event happened on. */
export function annotationAt(target: EventTarget | null): string | undefined {
  return (target as Element | null)?.closest<HTMLElement>("[data-id]")?.dataset.id;
}

import { useWindowEvent } from "@mantine/hooks";
import { type MouseEvent, type RefObject, useEffect, useMemo, useState } from "react";
import { useProject } from "@/app/project";
import type { Layout } from "@/components/text/layout";
import { TEXT } from "@/components/text/shapes";
import { annotationAt, Sheet, type SheetHandle } from "@/components/text/Sheet";
import type { Span } from "@/lib/passage";
import { Bubble } from "./Bubble";
import { HoverCard } from "./HoverCard";
import { useActive, useDesk, useDeskState } from "./model/desk";
import { spansOf } from "./model/items";
import { inView, selected } from "./model/moving";
import { adoptSelection, locate, press, type Preview } from "./pointer";

function Handles({ layout, spans }: { layout: Layout; spans: Span[] }) {
  return spans.flatMap((span, index) =>
    span.map((offset, edge) => {
      const line = layout.lines.at(offset - edge);
      const style = {
        left: layout.lines.x(line, offset, edge),
        top: layout.textTop(line),
        height: TEXT,
      };
      return (
        <i
          key={`${index}-${edge}`}
          className="handle"
          data-index={index}
          data-edge={edge}
          style={style}
        />
      );
    }),
  );
}

export function Canvas({ sheet }: { sheet: RefObject<SheetHandle | undefined> }) {
  const desk = useDesk();
  const whole = useDeskState(({ board }) => board.graph);
  const arcs = useDeskState(({ arcs }) => arcs);
  const confined = useProject().settings.sections;
  const graph = useMemo(
    () => ({ ...whole, confined, relations: arcs ? whole.relations : [] }),
    [whole, arcs, confined],
  );
  const focus = useDeskState(({ focus }) => focus);
  const reveal = useDeskState(inView);
  const item = useActive();
  const [preview, setPreview] = useState<Preview>({});
  const [hover, setHover] = useState<{ id: string; x: number; y: number }>();

  const [mouse, setMouse] = useState(false);

  const { linking, growing } = focus;
  const ids = [
    item?.id,
    growing,
    linking?.target,
    ...(item?.kind === "relation" ? [item.source, item.target] : []),
  ];
  const key = JSON.stringify(ids.filter(Boolean));
  const active = useMemo(() => new Set<string>(JSON.parse(key)), [key]);
  const targets = linking?.targets;
  const only = useMemo(
    () => targets && new Set([focus.active!, ...targets]),
    [focus.active, targets],
  );
  const spans = preview.spans ?? selected(focus);

  useEffect(() => {
    const adopt = () => adoptSelection(desk);
    document.addEventListener("selectionchange", adopt);
    return () => document.removeEventListener("selectionchange", adopt);
  }, [desk]);
  useWindowEvent("keydown", ({ key }) => {
    setHover(undefined);
    if (key !== "Alt" && key !== "Shift") setMouse(false);
  });
  useWindowEvent("copy", (event) => {
    const copied = spans.length ? spans : spansOf(item);
    if (!copied.length || !document.activeElement?.matches(".sheet")) return;
    event.preventDefault();
    (event as ClipboardEvent).clipboardData?.setData("text/plain", desk.passage.quote(copied));
  });

  const point = (event: MouseEvent) => {
    const id = event.buttons
      ? undefined
      : (annotationAt(event.target) ?? locate(sheet.current!, event).entities[0]);
    if (id !== hover?.id) setHover(id ? { id, x: event.clientX, y: event.clientY } : undefined);
  };
  return (
    <>
      <Sheet
        ref={sheet}
        passage={desk.passage}
        {...{ graph, active, only, reveal }}
        highlights={spans}
        spare={1}
        data-linking={!!linking || undefined}
        onMouseDown={(event) => {
          setHover(undefined);
          setMouse(false);
          addEventListener("mouseup", () => setMouse(true), { once: true });
          press(desk, () => sheet.current!, event, setPreview);
        }}
        onMouseMove={point}
        onMouseLeave={() => setHover(undefined)}
        onWheel={() => setHover(undefined)}
      >
        {(layout) => (
          <>
            {desk.editable && !linking && (
              <Handles layout={layout} spans={preview.spans ?? spansOf(item)} />
            )}
            {desk.editable && mouse && <Bubble layout={layout} />}
            {preview.thread && (
              <svg className="thread">
                <path d={`M${preview.thread.join(" ")}`} />
              </svg>
            )}
          </>
        )}
      </Sheet>
      {hover && hover.id !== item?.id && <HoverCard key={hover.id} {...hover} />}
    </>
  );
}

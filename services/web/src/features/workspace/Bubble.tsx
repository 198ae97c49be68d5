import type { CSSProperties } from "react";
import { useTypeColor } from "@/components";
import type { Layout } from "@/components/text/layout";
import { TEXT } from "@/components/text/shapes";
import { editChosen, enter } from "./commands";
import { Keys } from "./keyboard";
import { useActive, useDesk, useDeskState } from "./model/desk";
import { assign, decide } from "./model/editing";
import { ofKind, spansOf } from "./model/items";
import { selected } from "./model/moving";

const WIDTH = 400;

function Types() {
  const desk = useDesk();
  const color = useTypeColor();
  const { keyed, tree, schema } = desk.rules;
  const used = Map.groupBy(ofKind(desk.state.board.order, "entity"), ({ type }) => type);
  const uses = ({ name }: { name: string }) => used.get(name)?.length ?? 0;
  const all = tree.filter((type) => !type.abstract);
  // Of a large schema, those that this document uses most; in the tree's order either way.
  const commonest = all.toSorted((a, b) => uses(b) - uses(a)).slice(0, keyed.length);
  const more = all.length > keyed.length || !!schema.sections?.length;
  return (
    <>
      {all
        .filter((type) => commonest.includes(type))
        .map(({ name: type }) => (
          <button key={type} tabIndex={-1} onClick={() => assign(desk, type)}>
            <span className="swatch" style={{ "--tone": color(type) } as CSSProperties} /> {type}
          </button>
        ))}
      {more && (
        <button tabIndex={-1} onClick={() => enter("types")}>
          More…
        </button>
      )}
    </>
  );
}

function Verdicts() {
  const desk = useDesk();
  const verdicts = {
    Accept: () => decide(desk, desk.active, true),
    Edit: () => editChosen(desk),
    Reject: () => decide(desk, desk.active, false),
  };
  return Object.entries(verdicts).map(([name, run]) => (
    <button key={name} tabIndex={-1} onClick={run}>
      <Keys keys={name[0]} /> {name}
    </button>
  ));
}

/** The next step, beside the pointer, so that the mouse need not cross the screen for it. */
export function Bubble({ layout }: { layout: Layout }) {
  const item = useActive();
  const focus = useDeskState(({ focus }) => focus);
  const suggested = useDeskState(({ board }) => board.suggested.has(focus.active ?? ""));
  const span = (suggested ? spansOf(item) : focus.growing ? [] : selected(focus)).at(-1);
  if (!span || focus.linking || item?.kind === "section") return null;
  const { lines } = layout;
  const line = lines.at(span[1] - 1);
  const left = Math.min(
    lines.x(line, Math.max(span[0], lines.spans[line][0])),
    lines.width - (suggested ? 230 : WIDTH),
  );
  return (
    <div
      className="bubble"
      role="toolbar"
      aria-label={suggested ? "Answer the suggestion" : "Give a type"}
      style={{ left: Math.max(0, left), top: layout.textTop(line) + TEXT + 6, maxWidth: WIDTH }}
      onMouseDown={(event) => (event.preventDefault(), event.stopPropagation())}
      onMouseMove={(event) => event.stopPropagation()}
    >
      {suggested ? <Verdicts /> : <Types />}
    </div>
  );
}

import { count } from "@/lib/format";
import type { Span } from "@/lib/passage";
import { confidence } from "./board";
import type { Desk } from "./desk";
import {
  type Annotation,
  type Entity,
  type Item,
  newId,
  ofKind,
  put,
  signature,
  spansOf,
  withSpans,
} from "./items";
import { selected, visitSuggestion } from "./moving";

const drawn = () => ({ id: newId(), origin: { kind: "drawn" as const } });

/** An item as it goes into the layer. A suggestion records its origin, and brings its ends. */
function confirmed(desk: Desk, item: Item): Item[] {
  const { items, suggested } = desk.state.board;
  if (item.kind === "label" || item.kind === "remark") return [item];
  const ends =
    item.kind === "relation" ? [item.source, item.target].filter((id) => suggested.has(id)) : [];
  const core = (one?: Item) => signature(one && ({ ...one, note: "", flagged: false } as Item));
  const origin = suggested.has(item.id)
    ? { kind: "accepted" as const, model_version: desk.feedback.version }
    : item.origin;
  const edited = origin?.kind === "accepted" && core(item) !== core(items.get(item.id));
  return [
    ...ends.flatMap((id) => confirmed(desk, items.get(id)!)),
    { ...item, confidence: undefined, origin: edited ? { ...origin, kind: "edited" } : origin },
  ];
}

export function save(desk: Desk, ...items: Item[]): void {
  desk.commit(put(...items.flatMap((item) => confirmed(desk, item))));
}

/** Changes an annotation as it is now, which may be later than the caller last saw it. */
export function amend<T extends Item>(desk: Desk, { id }: T, change: (now: T) => Partial<T>): void {
  const now = desk.state.board.items.get(id) as T | undefined;
  if (now) save(desk, { ...now, ...change(now) });
}

/** Gives the selection a type, or else changes the type of what is chosen. */
export function assign(desk: Desk, type: string, kind: "entity" | "section" = "entity"): void {
  const { focus } = desk.state;
  const spans = selected(focus);
  if (!spans.length) {
    if (desk.active?.kind === kind) return retype(desk, desk.active, type);
    return desk.set({ notice: "Select some text first." });
  }
  const item: Annotation =
    kind === "entity"
      ? {
          ...drawn(),
          kind,
          type,
          spans,
          attributes: {},
          concepts: focus.concept ? [focus.concept] : [],
        }
      : { ...drawn(), kind, type, span: [spans[0][0], spans.at(-1)![1]] };
  save(desk, item);
  desk.look({ active: item.id }, `Added ${type}.`);
}

/** Attributes that the old type declared and the new one does not are dropped. */
export function retype(desk: Desk, item: Annotation, type: string): void {
  if (item.kind === "section") return save(desk, { ...item, type });
  const declared = (of: string, name: string) =>
    desk.rules.attributes({ kind: item.kind, type: of }).some((one) => one.name === name);
  const kept = Object.entries(item.attributes ?? {}).filter(
    ([name]) => declared(type, name) || !declared(item.type, name),
  );
  save(desk, { ...item, type, attributes: Object.fromEntries(kept) });
}

/** Deletes an annotation, or rejects a suggestion. Either way it is not suggested again. */
export function remove(desk: Desk, item: Item): void {
  const suggestion = desk.offered.get(desk.state.board.answers.get(item.id) ?? item.id);
  desk.commit(new Map([[item.id, null]]), suggestion ? [suggestion] : []);
  if (desk.state.focus.active === item.id) desk.look({}, `Deleted ${item.type}.`);
}

/** Accepts or rejects a suggestion, and goes on to the next. */
export function decide(desk: Desk, item: Item | undefined, accept: boolean): void {
  if (!item || !desk.state.board.suggested.has(item.id)) return visitSuggestion(desk, 1);
  const { order } = desk.state.board;
  const at = order.indexOf(item);
  if (accept) save(desk, item);
  else remove(desk, item);
  const next = [...order.slice(at), ...order.slice(0, at)].find(({ id }) =>
    desk.state.board.suggested.has(id),
  );
  desk.look(
    { active: next?.id },
    `${accept ? "Accepted" : "Rejected"} ${item.type}.${next ? "" : " No suggestion is left."}`,
  );
}

export function confident(desk: Desk, least: number): Item[] {
  const { order, suggested, items } = desk.state.board;
  const sure = (id: string) =>
    !suggested.has(id) || Math.round(confidence(items.get(id)!) * 100) >= least;
  return order.filter(
    (item) =>
      suggested.has(item.id) &&
      sure(item.id) &&
      (item.kind !== "relation" || (sure(item.source) && sure(item.target))),
  );
}

export function acceptConfident(desk: Desk, least: number): void {
  const items = confident(desk, least);
  save(desk, ...items);
  desk.look({}, `Accepted ${count(items.length, "suggestion")}.`);
}

/** The other places where an entity's words stand whole, and lack its type. */
export function repeats(desk: Desk, entity: Entity): Span[] {
  const { passage } = desk;
  if (entity.spans.length > 1) return [];
  const same = ofKind(desk.draft.state.items.values(), "entity").filter(
    ({ type }) => type === entity.type,
  );
  const taken = new Set([entity, ...same].map(({ spans }) => String(spans)));
  const phrase = passage.quote(spansOf(entity));
  // "ALL" is a leukaemia, and "all" is a word.
  const abbreviation = (text: string) => /^\p{Lu}{2,5}$/u.test(text);
  return [...passage.find(phrase)].filter(
    (span) =>
      !taken.has(String(span)) &&
      abbreviation(phrase) === abbreviation(passage.slice(...span)) &&
      String(passage.snap(span, false)) === String(span),
  );
}

export function applyToRepeats(desk: Desk, entity: Entity): void {
  const { type, attributes, concepts } = entity;
  const copies = repeats(desk, entity).map((span): Entity => ({
    ...drawn(),
    kind: "entity",
    type,
    attributes,
    concepts,
    spans: [span],
  }));
  save(desk, entity, ...copies);
  desk.set({ notice: `Applied to ${count(copies.length, "repeat")}.` });
}

/** Moves the start (0) or the end (1) of what is chosen by one word, or one character. */
export function nudge(desk: Desk, edge: 0 | 1, direction: 1 | -1): void {
  const { active: item, passage } = desk;
  if (item?.kind !== "entity" && item?.kind !== "section") return;
  const spans = spansOf(item);
  const index = edge ? spans.length - 1 : 0;
  const passed = passage.step(spans[index][edge], direction, desk.state.exact);
  if (!passed) return;
  const moved = passage.snap(spans[index].with(edge, passed[direction > 0 ? 1 : 0]) as Span, true);
  if (moved) save(desk, withSpans(item, spans.with(index, moved)));
}

/** Keeps what is selected or chosen, so that the next selection becomes another part of it. */
export function addPart(desk: Desk): void {
  const { focus, board } = desk.state;
  const growing = board.items.get(focus.growing ?? "");
  if (growing?.kind === "entity") {
    save(desk, withSpans(growing, [...spansOf(growing), ...selected(focus)]));
    return desk.look({ active: growing.id });
  }
  const entity = desk.active?.kind === "entity" ? desk.active : undefined;
  desk.look(entity ? { growing: entity.id } : { held: selected(focus) });
  desk.cursor = (entity ? spansOf(entity) : selected(focus)).at(-1)?.[1] ?? desk.cursor;
}

import type { Documents } from "@/api/client";
import type { Span } from "@/lib/passage";

export type Graph = Documents["Graph"];
export type Concept = Documents["Concept"];
export type Value = NonNullable<Documents["Entity"]["attributes"]>[string];

export type Entity = Documents["Entity"] & { kind: "entity" };
export type Relation = Documents["Relation"] & { kind: "relation" };
export type Section = Documents["Section"] & { kind: "section"; id: string };
export type Label = {
  kind: "label";
  id: string;
  type: string;
  value: Value | null;
  confidence?: number;
};
/** The note and flag on the layer as a whole. */
export type Remark = { kind: "remark"; id: string; type: string; note: string; flagged: boolean };

export type Annotation = Entity | Relation | Section;
export type Item = Annotation | Label | Remark;

/** A layer as one map, so that saving, undoing and merging treat all of its parts alike. */
export type Items = ReadonlyMap<string, Item>;
/** New values by id. Null deletes. */
export type Change = ReadonlyMap<string, Item | null>;

export const REMARK = "layer:";
export const labelId = (name: string) => `label:${name}`;
export const label = (type: string, value: Value | null): Label => ({
  kind: "label",
  id: labelId(type),
  type,
  value,
});
export const remark = (note = "", flagged = false): Remark => ({
  kind: "remark",
  id: REMARK,
  type: "Document",
  note,
  flagged,
});
export const put = (...items: Item[]) =>
  new Map<string, Item | null>(items.map((item) => [item.id, item]));

// crypto.randomUUID is missing on a plain HTTP address other than localhost.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

export function fromGraph(graph: Graph & { note?: string; flagged?: boolean }): Map<string, Item> {
  const items: Item[] = [
    ...(graph.entities ?? []).map((one): Entity => ({ ...one, kind: "entity" })),
    ...(graph.relations ?? []).map((one): Relation => ({ ...one, kind: "relation" })),
    ...(graph.sections ?? []).map((one): Section => ({ ...one, id: one.id!, kind: "section" })),
    ...Object.entries(graph.labels ?? {}).map(([name, value]) => ({
      ...label(name, value),
      confidence: graph.label_confidence?.[name],
    })),
    ...(graph.note || graph.flagged ? [remark(graph.note, graph.flagged)] : []),
  ];
  return new Map(items.map((item) => [item.id, item]));
}

export function ofKind<K extends Item["kind"]>(items: Iterable<Item | null>, kind: K) {
  return [...items].filter((item): item is Extract<Item, { kind: K }> => item?.kind === kind);
}

/** An item as the API takes it. */
export const bare = <T extends Item>(item: T): Omit<T, "kind"> => ({ ...item, kind: undefined });

export function toEdit(change: Change) {
  const values = [...change.values()];
  const { note, flagged } = (
    change.has(REMARK) ? (change.get(REMARK) ?? remark()) : {}
  ) as Partial<Remark>;
  const labels = ofKind(values, "label");
  return {
    put: {
      entities: ofKind(values, "entity").map(bare),
      relations: ofKind(values, "relation").map(bare),
      sections: ofKind(values, "section").map(bare),
      labels: Object.fromEntries(labels.map(({ type, value }) => [type, value])),
      // Its confidence marks a label as accepted, not set by hand, so it follows the entities.
      label_confidence: Object.fromEntries(
        labels.flatMap(({ type, confidence }) => (confidence ? [[type, confidence]] : [])),
      ),
    },
    delete: [...change.keys()].filter((id) => !change.get(id) && id !== REMARK),
    note,
    flagged,
  };
}

export function apply(items: Items, change: Change): Items {
  const next = new Map(items);
  for (const [id, item] of change) {
    if (item) next.set(id, item);
    else next.delete(id);
  }
  return next;
}

export function dangling(items: Items): Relation[] {
  return ofKind(items.values(), "relation").filter(
    ({ source, target }) => !items.has(source) || !items.has(target),
  );
}

/** A change, with the deletion of each relation that it would leave without an end. */
export function cascade(items: Items, change: Change): Change {
  const whole = new Map(change);
  for (const { id } of dangling(apply(items, change))) whole.set(id, null);
  return new Map([...whole].filter(([id, item]) => item || items.has(id)));
}

/** Equal for two items that a person would call the same. */
export function signature(item?: Item | null): string {
  if (!item) return "";
  const all = item as Partial<Omit<Entity, "kind"> & Omit<Relation, "kind"> & Omit<Label, "kind">>;
  return JSON.stringify([
    item.type,
    spansOf(item),
    [all.source, all.target, all.value, all.note || "", !!all.flagged],
    Object.entries(all.attributes ?? {}).sort(),
    (all.concepts ?? []).map(({ ontology, code }) => [ontology ?? "", code ?? ""]),
  ]);
}

export function spansOf(item?: Item): Span[] {
  if (item?.kind === "entity") return item.spans as Span[];
  return item?.kind === "section" ? [item.span as Span] : [];
}

/** In order, with those that touch joined. */
export function tidy(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

export function withSpans<T extends Entity | Section>(item: T, spans: Span[]): T {
  return item.kind === "entity" ? { ...item, spans: tidy(spans) } : { ...item, span: spans[0] };
}

/** The form in which values are compared, as on the server. */
export const fold = (value: unknown) =>
  String(value)
    .toLowerCase()
    .replace(/(?!^-\d)[\s_-]/g, "");

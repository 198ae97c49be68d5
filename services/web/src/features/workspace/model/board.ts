import type { ShownGraph } from "@/components/text/shapes";
import { percent } from "@/lib/format";
import { type Item, type Items, ofKind, spansOf } from "./items";
import type { Rules } from "./rules";

/** What is on screen: the layer, and the suggestions that are still open. */
export interface Board {
  items: Items;
  suggested: ReadonlySet<string>;
  /** The id of the suggestion that each item of the layer answers, if it answers one. */
  answers: ReadonlyMap<string, string>;
  /** In reading order. A relation follows the later of its ends. */
  order: Item[];
  graph: ShownGraph;
}

/** A suggestion less sure than this says so in the text. */
const SURE = 0.9;
const KINDS = ["section", "entity", "relation"];

/** Items never change, and the board is laid again at each edit, with thousands of them. */
function once<K extends object, T>(derive: (key: K) => T): (key: K) => T {
  const known = new WeakMap<K, T>();
  return (key) => known.get(key) ?? known.set(key, derive(key)).get(key)!;
}

export const place = once(
  (item: Item) =>
    `${item.kind} ${item.type} ${item.kind === "relation" ? [item.source, item.target] : spansOf(item)}`,
);

const dashed = once((item: Item) => ({
  ...item,
  suggested: true,
  label:
    item.kind === "entity" && confidence(item) < SURE
      ? `${item.type} ${percent(confidence(item))}`
      : undefined,
}));

/** Where an item stands in the text. */
export function offsetOf(item: Item | undefined, items: Items): number | undefined {
  if (item?.kind !== "relation") return spansOf(item)[0]?.[0];
  return Math.max(...[item.source, item.target].map((id) => offsetOf(items.get(id), items) ?? 0));
}

/** Never rounded up to certainty. */
export const confidence = (item: Item) =>
  Math.min("confidence" in item ? (item.confidence ?? 0) : 0, 0.99);

const entryOf = (item: Item, items: Items, suggested: boolean) => ({
  item,
  shown: suggested ? dashed(item) : item,
  start: offsetOf(item, items) ?? Number.MAX_SAFE_INTEGER,
  rank: KINDS.indexOf(item.kind),
  end: spansOf(item).at(-1)?.[1] ?? 0,
});
type Entry = ReturnType<typeof entryOf>;

const reading = (a: Entry, b: Entry) =>
  a.start - b.start || a.rank - b.rank || b.end - a.end || (a.item.id < b.item.id ? -1 : 1);

/** What can be worked out once for an answer. Its relations depend on the layer, so they cannot. */
const indexOf = once((suggestions: Items) => {
  const fixed = [...suggestions.values()].filter(
    (item) => item.kind !== "relation" && !(item.kind === "label" && item.value === null),
  );
  return {
    items: new Map(fixed.map((item) => [item.id, item])),
    ids: new Set(fixed.map(({ id }) => id)),
    byPlace: Map.groupBy(fixed, place),
    entries: fixed.map((item) => entryOf(item, suggestions, true)).sort(reading),
    relations: ofKind(suggestions.values(), "relation"),
  };
});

/** Takes out the suggestions that were answered or turned down, and puts in the layer. */
function settle(layer: Items, suggestions: Items, rejected: ReadonlySet<string>, gone: Item[]) {
  const index = indexOf(suggestions);
  const [items, suggested] = [new Map(index.items), new Set(index.ids)];
  const answers = new Map<string, string>();
  const close = (id: string) => suggested.delete(id) && items.delete(id);
  // Two doses can share a span, so each annotation answers one suggestion and no more.
  const closeTwin = (item: Item) => {
    const twin = index.byPlace.get(place(item))?.find(({ id }) => suggested.has(id));
    if (twin) close(twin.id);
    return twin;
  };
  const drawn: Item[] = [];
  for (const [id, item] of layer) {
    if (suggestions.has(id)) {
      close(id);
      answers.set(id, id);
    } else drawn.push(item);
    items.set(id, item);
  }
  for (const item of drawn) {
    const twin = closeTwin(item);
    if (twin) answers.set(item.id, twin.id);
  }
  for (const id of rejected) close(id);
  // The model echoes what a person draws, and hears only later that they thought better of it.
  for (const item of gone) closeTwin(item);

  const relations: Item[] = [];
  const twins = new Map(index.relations.length ? [...answers].map(([a, b]) => [b, a]) : []);
  const unmatched = Map.groupBy(ofKind(drawn, "relation"), place);
  for (const offered of index.relations) {
    const [source, target] = [offered.source, offered.target].map((id) => twins.get(id) ?? id);
    if (layer.has(offered.id) || !items.has(source) || !items.has(target)) continue;
    const item = { ...offered, source, target };
    const twin = unmatched.get(place(item))?.pop();
    if (twin) answers.set(twin.id, item.id);
    else if (!rejected.has(item.id)) {
      relations.push(item);
      items.set(item.id, item);
      suggested.add(item.id);
    }
  }
  const entries = index.entries
    .filter(({ item }) => suggested.has(item.id))
    .concat(
      [...layer.values()]
        .filter(({ kind }) => kind !== "remark")
        .map((item) => entryOf(item, items, false)),
      relations.map((item) => entryOf(item, items, true)),
    );
  return { items, suggested, answers, entries: entries.sort(reading) };
}

export function lay(
  layer: Items,
  suggestions: Items,
  rejected: ReadonlySet<string>,
  abandoned: Item[],
  rules: Rules,
): Board {
  const { entries, ...settled } = settle(layer, suggestions, rejected, abandoned);
  const shown = <K extends Item["kind"]>(kind: K) =>
    entries
      .filter(({ rank }) => KINDS[rank] === kind)
      .map(({ shown }) => shown as Extract<Item, { kind: K }>);
  const graph = {
    entities: shown("entity"),
    relations: shown("relation").map((one) => ({
      ...one,
      symmetric: rules.relation(one.type)?.symmetric,
    })),
    sections: shown("section"),
  };
  return { ...settled, order: entries.map(({ item }) => item), graph };
}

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

/** An item never changes, and the board is laid again at each edit, with thousands of them. */
function once<T>(derive: (item: Item) => T): (item: Item) => T {
  const known = new WeakMap<Item, T>();
  return (item) => known.get(item) ?? known.set(item, derive(item)).get(item)!;
}

export const place = once(
  (item) =>
    `${item.kind} ${item.type} ${item.kind === "relation" ? [item.source, item.target] : spansOf(item)}`,
);

const dashed = once<unknown>((item) => ({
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

export function lay(
  layer: Items,
  suggestions: Items,
  rejected: ReadonlySet<string>,
  abandoned: Item[],
  rules: Rules,
): Board {
  const items = new Map(layer);
  const suggested = new Set<string>();
  const twins = new Map<string, string>();
  const answers = new Map<string, string>();
  // Two doses can share a span, so each annotation answers one suggestion and no more.
  const unmatched = Map.groupBy(
    suggestions.size ? [...layer.values()].filter(({ id }) => !suggestions.has(id)) : [],
    place,
  );
  // The model echoes what a person draws, and hears only later that they thought better of it.
  const echoes = Map.groupBy(abandoned, place);
  for (let item of suggestions.values()) {
    if (item.kind === "relation") {
      const [source, target] = [item.source, item.target].map((id) => twins.get(id) ?? id);
      if (!items.has(source) || !items.has(target)) continue;
      item = { ...item, source, target };
    }
    const twin = layer.get(item.id) ?? unmatched.get(place(item))?.pop();
    if (twin) {
      twins.set(item.id, twin.id);
      answers.set(twin.id, item.id);
    } else if (rejected.has(item.id) || echoes.get(place(item))?.pop()) continue;
    else if (!(item.kind === "label" && item.value === null)) {
      items.set(item.id, item);
      suggested.add(item.id);
    }
  }

  const rank = (item: Item) => KINDS.indexOf(item.kind);
  const order = [...items.values()]
    .filter(({ kind }) => kind !== "remark")
    .map((item) => ({
      item,
      start: offsetOf(item, items) ?? Number.MAX_SAFE_INTEGER,
      end: spansOf(item).at(-1)?.[1] ?? 0,
    }))
    .sort(
      (a, b) =>
        a.start - b.start ||
        rank(a.item) - rank(b.item) ||
        b.end - a.end ||
        (a.item.id < b.item.id ? -1 : 1),
    )
    .map(({ item }) => item);

  const shown = <T extends Item>(item: T) => (suggested.has(item.id) ? (dashed(item) as T) : item);
  const graph = {
    entities: ofKind(order, "entity").map(shown),
    relations: ofKind(order, "relation").map((one) => ({
      ...shown(one),
      symmetric: rules.relation(one.type)?.symmetric,
    })),
    sections: ofKind(order, "section").map(shown),
  };
  return { items, suggested, order, graph, answers };
}

import type { Passage } from "@/lib/passage";
import { type Item, type Items, spansOf, type Value } from "./items";
import type { Rules } from "./rules";

const LONGEST = 200;

export function valueText(value?: Value | null): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return Array.isArray(value) ? value.join(", ") : String(value ?? "not stated");
}

/** The words that stand for an item in a list. */
export function titleOf(item: Item | undefined, items: Items, passage: Passage): string {
  if (!item) return "a deleted entity";
  if (item.kind === "label") return valueText(item.value);
  if (item.kind === "remark") return "Note and flag";
  if (item.kind === "relation")
    return [item.source, item.target]
      .map((id) => titleOf(items.get(id), items, passage))
      .join(" → ");
  return spansOf(item)
    .map(
      ([start, end]) =>
        passage.slice(start, Math.min(end, start + LONGEST)) + (end > start + LONGEST ? "…" : ""),
    )
    .join(" … ");
}

/** Everything else that it holds, as names and values. */
export function factsOf(item: Item, rules: Rules): [string, string][] {
  const facts = rules
    .values(item)
    .map(([name, value]): [string, string] => [name, valueText(value)]);
  if (item.kind === "entity")
    for (const { code, term } of item.concepts ?? []) facts.push([code || "Concept", term ?? ""]);
  if ("note" in item && item.note) facts.push(["Note", item.note]);
  if ("flagged" in item && item.flagged) facts.push(["Flag", "Ask the adjudicator"]);
  return facts;
}

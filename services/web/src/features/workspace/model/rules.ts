import type { Documents } from "@/api/client";
import type { Schema } from "@/app/project";
import type { Item, Value } from "./items";

export type Attribute = Documents["Attribute"];
type EntityType = Documents["EntityType"];

/** What a schema offers for each annotation. */
export class Rules {
  /** Depth first, as the tree shows them. */
  readonly tree: (EntityType & { depth: number })[];
  /** The types on the keys 1 to 9 and 0. */
  readonly keyed: string[];
  private readonly types: Map<string, EntityType>;

  constructor(readonly schema: Schema) {
    const entities = schema.entities ?? [];
    const children = Map.groupBy(entities, ({ parent }) => parent ?? null);
    const below = (parent: string | null, depth: number): typeof this.tree =>
      (children.get(parent) ?? []).flatMap((type) => [
        { ...type, depth },
        ...below(type.name, depth + 1),
      ]);
    this.types = new Map(entities.map((type) => [type.name, type]));
    this.tree = below(null, 0);
    this.keyed = this.tree
      .filter((type) => !type.abstract)
      .slice(0, 10)
      .map(({ name }) => name);
  }

  /** A type and its ancestors, nearest first. */
  lineage(name: string): EntityType[] {
    const type = this.types.get(name);
    return type ? [type, ...(type.parent ? this.lineage(type.parent) : [])] : [];
  }

  attributes({ kind, type }: Pick<Item, "kind" | "type">): Attribute[] {
    if (kind === "relation") return this.relation(type)?.attributes ?? [];
    const inherited =
      kind === "entity"
        ? this.lineage(type)
            .reverse()
            .flatMap((one) => one.attributes ?? [])
        : [];
    return [...new Map(inherited.map((attribute) => [attribute.name, attribute])).values()];
  }

  /** An annotation's attribute values, in the schema's order. */
  values(item: Item): [string, Value][] {
    const order = this.attributes(item).map(({ name }) => name);
    const place = (name: string) => order.indexOf(name) + 1 || order.length + 1;
    const values = "attributes" in item ? Object.entries(item.attributes ?? {}) : [];
    return values.sort(([a], [b]) => place(a) - place(b));
  }

  binding(type: string) {
    return this.lineage(type).find(({ binding }) => binding)?.binding;
  }

  relation(name: string) {
    return this.schema.relations?.find((type) => type.name === name);
  }

  /** The relation types that may run from one entity type to another. */
  between(source: string, target: string): string[] {
    const fits = (type: string, allowed: string[] = []) =>
      !allowed.length || this.lineage(type).some(({ name }) => allowed.includes(name));
    return (this.schema.relations ?? [])
      .filter(
        ({ ends = [], symmetric }) =>
          !ends.length ||
          ends.some(
            ({ sources, targets }) =>
              (fits(source, sources) && fits(target, targets)) ||
              (symmetric && fits(target, sources) && fits(source, targets)),
          ),
      )
      .map(({ name }) => name);
  }
}

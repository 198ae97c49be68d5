import type { Documents } from "@/api/client";
import type { Schema } from "@/app/project";

export type Group = Documents["TypeUse"]["group"];
export type AnyType = Documents["EntityType"] & Documents["RelationType"];

export const NOUNS = {
  entities: "entity type",
  relations: "relation type",
  sections: "section type",
};

export const typesOf = (schema: Schema, group: Group): AnyType[] => schema[group] ?? [];

/** Each type after its parent, with how deep it lies. */
export function inOrder(types: AnyType[], parent?: string, depth = 0): [AnyType, number][] {
  return types
    .filter((type) => (type.parent ?? undefined) === parent)
    .flatMap((type) => [[type, depth], ...inOrder(types, type.name, depth + 1)]);
}

/** The types that one can be put below without becoming its own ancestor. */
export function possibleParents(types: AnyType[], name: string): AnyType[] {
  const below = new Set(inOrder(types, name).map(([type]) => type));
  return types.filter((type) => type.name !== name && !below.has(type));
}

export function inherited(types: AnyType[], { parent }: AnyType): Documents["Attribute"][] {
  const above = types.find(({ name }) => name === parent);
  return above ? [...inherited(types, above), ...(above.attributes ?? [])] : [];
}

export function without(schema: Schema, group: Group, gone: AnyType): Schema {
  const rest = typesOf(schema, group).filter(({ name }) => name !== gone.name);
  if (group !== "entities") return { ...schema, [group]: rest };
  // An end with no types allows any, so a last type stays named until someone replaces it.
  const less = (names: string[] = []) =>
    names.length > 1 ? names.filter((name) => name !== gone.name) : names;
  return {
    ...schema,
    entities: rest.map((type) =>
      type.parent === gone.name ? { ...type, parent: gone.parent } : type,
    ),
    relations: schema.relations?.map((relation) => ({
      ...relation,
      ends: relation.ends?.map((e) => ({ sources: less(e.sources), targets: less(e.targets) })),
    })),
  };
}

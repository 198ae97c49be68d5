import { create } from "zustand";
import type { Documents } from "@/api/client";
import { useProject } from "@/app/project";
import { filled } from "../common";

export interface Pair {
  name: string;
  value: string;
}
export const ANY_ENTITY = { type: "", text: "", concept: "", attributes: [] as Pair[] };
export type EntityForm = typeof ANY_ENTITY;

export const BLANK = {
  words: "",
  name: "",
  status: "",
  owner: "",
  split: "",
  state: "active",
  queue: "",
  date_from: "",
  date_to: "",
  flagged: false,
  reverse: false,
  metadata: [] as Pair[],
  labels: [] as Pair[],
  entity: ANY_ENTITY,
  relations: [] as { type: string; target: EntityForm }[],
};
export type SearchForm = typeof BLANK;

const byName = (pairs: Pair[]) =>
  Object.fromEntries(
    pairs.filter(({ name, value }) => name && value).map(({ name, value }) => [name, value]),
  );

const pattern = ({ attributes, ...entity }: EntityForm) => ({
  ...filled(entity),
  attributes: byName(attributes),
});

export function toSearch({ entity, relations, ...form }: SearchForm): Documents["Search"] {
  const links = relations.map(({ type, target }) => ({
    type: type || null,
    target: pattern(target),
  }));
  const asked = links.length > 0 || Object.values(entity).some((part) => part.length > 0);
  return {
    ...(filled(form) as Partial<Record<keyof typeof form, never>>),
    metadata: byName(form.metadata),
    labels: byName(form.labels),
    pattern: asked ? { ...pattern(entity), relations: links } : null,
  };
}

interface Place {
  form: SearchForm;
  trail: string[];
}
const START: Place = { form: BLANK, trail: [] };

// A search may name a patient, so it outlives a visit to a document in memory, not in the address.
const usePlaces = create<Record<string, Place>>(() => ({}));

export function usePlace() {
  const { id } = useProject();
  const place = usePlaces((places) => places[id] ?? START);
  const go = (form: SearchForm, trail: string[] = []) =>
    usePlaces.setState({ [id]: { form, trail } });
  return { ...place, go };
}

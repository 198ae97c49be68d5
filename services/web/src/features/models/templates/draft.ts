import type { Suggest } from "@/api/client";

type WordList = Suggest["WordList"];
type Item = NonNullable<WordList["items"]>[number];

/** A list as it is edited: one item a line. */
export interface ListDraft extends Omit<WordList, "items"> {
  name: string;
  lines: string;
  /** The saved items by line, so that what a line cannot show survives a save. */
  saved: Map<string, Item>;
}

export interface Draft {
  templates: string[];
  lists: ListDraft[];
  terms: ListDraft[];
}

const ARROW = " => ";

function toLine(item: Item): string {
  const { text, value } = typeof item === "string" ? { text: item, value: null } : item;
  return (value == null ? text : text + ARROW + String(value)).replace(/\r?\n/g, "↵");
}

function toItem(line: string): Item {
  const [text, value] = line.replaceAll("↵", "\n").split(ARROW);
  return value === undefined ? text.trim() : { text: text.trim(), value: value.trim() };
}

export function listDraft(name: string, { items = [], ...rest }: WordList = {}): ListDraft {
  const saved = new Map(items.map((item) => [toLine(item), item]));
  return { ...rest, name, lines: items.map(toLine).join("\n"), saved };
}

export function toDraft({ templates = [], lists = {}, terms = {} }: Suggest["Templates"]): Draft {
  const drafts = (all: Record<string, WordList>) =>
    Object.entries(all).map(([name, list]) => listDraft(name, list));
  return { templates, lists: drafts(lists), terms: drafts(terms) };
}

/** With `most`, only the first lines of each list, which are enough for a preview. */
export function fromDraft(draft: Draft, most?: number): Suggest["Templates"] {
  const lists = (all: ListDraft[]) =>
    Object.fromEntries(
      all.map(({ name, lines, saved, ...rest }) => {
        const kept = lines.split("\n", most).filter((line) => line.trim() || saved.has(line));
        return [name, { ...rest, items: kept.map((line) => saved.get(line) ?? toItem(line)) }];
      }),
    );
  return {
    templates: draft.templates.filter((template) => template.trim()),
    lists: lists(draft.lists),
    terms: lists(draft.terms),
  };
}

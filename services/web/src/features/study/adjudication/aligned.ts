import type { Agreement } from "@/api/client";
import type { ShownGraph } from "@/components/text/shapes";

export type Case = Agreement["Case"];
export type Difference = Agreement["Difference"];

export const isDue = (difference: Difference) => !difference.ruling && !difference.waiting;

/** The next difference to decide after this one, going round. */
export function nextDue({ differences }: Case, after?: string): Difference | undefined {
  const at = differences.findIndex(({ id }) => id === after);
  return differences.slice(at + 1).find(isDue) ?? differences.find(isDue);
}

export const isReading = (option: Agreement["Option"]) => /^\d+$/.test(option.id);

/** The annotations that a difference is about, without a relation's ends. */
function subjects({ subject }: Difference, graph: Agreement["Graph"]) {
  const found = { entity: graph.entities, relation: graph.relations, section: graph.sections };
  return subject === "label" ? [] : (found[subject] ?? []);
}

/** Gold, with each reading of an open difference dashed beside it. */
export function align({ gold, differences }: Case) {
  const graph = {
    entities: [...(gold.entities ?? [])],
    relations: [...(gold.relations ?? [])],
    sections: [...(gold.sections ?? [])],
  } satisfies ShownGraph;
  const ids = new Map<string, string[]>();
  for (const difference of differences) {
    const readings = isDue(difference) ? difference.options.filter(isReading) : [];
    const drawn = readings.flatMap(({ owners, graph }) =>
      subjects(difference, graph).map((item) => ({
        ...item,
        suggested: true,
        label: `${item.type} · ${owners.join(", ")}`,
      })),
    );
    for (const item of drawn) {
      if ("spans" in item) graph.entities.push(item);
      else if ("span" in item) graph.sections.push(item);
      else graph.relations.push(item);
    }
    const all = [...drawn, ...subjects(difference, difference.gold)];
    ids.set(
      difference.id,
      all.flatMap(({ id }) => id ?? []),
    );
  }
  return { graph, ids };
}

export function spansOf({ options, span }: Difference): number[][] {
  const spans = options.flatMap(({ graph }) => graph.entities ?? []).flatMap((e) => e.spans);
  return spans.length ? spans : span ? [span] : [];
}

export function headline({ options, gold, subject }: Difference): string {
  const graph = [...options.map((option) => option.graph), gold].find(
    (each) =>
      each.entities?.length || each.sections?.length || Object.keys(each.labels ?? {}).length,
  );
  if (subject === "label") return Object.keys(graph?.labels ?? {})[0] ?? "";
  if (subject === "section") return graph?.sections?.[0].type ?? "";
  const { entities = [], relations = [] } = graph ?? {};
  const type = [...relations, ...entities][0]?.type;
  return `${entities.map((entity) => entity.text).join(" → ")} · ${type}`;
}

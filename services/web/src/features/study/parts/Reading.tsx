import { Stack, Text } from "@mantine/core";
import type { Agreement } from "@/api/client";
import { TypeBadge } from "@/components";

export type Graph = Agreement["Graph"];

const stated = (values: Record<string, unknown> = {}) =>
  Object.entries(values)
    .filter(([, value]) => value !== null && value !== false)
    .map(([name, value]) => (value === true ? name : `${name}: ${[value].flat().join(", ")}`));

const details = (entity: Agreement["Entity"]) => [
  ...stated(entity.attributes),
  ...(entity.concepts ?? []).map(({ code, term }) => `${code ?? ""} ${term ?? ""}`.trim()),
];

/** `shared` holds the details that every rival has too. They fade, so that the rest stand out. */
function Details({ said, shared }: { said: string[]; shared: string[] }) {
  return said.map((each) => (
    <Text
      key={each}
      span
      display="block"
      size="xs"
      {...(shared.includes(each) ? { c: "dimmed" } : { fw: 600 })}
    >
      {each}
    </Text>
  ));
}

/** What one side made of a place: its entity, relation, section or label. */
export function Reading({ graph, rivals = [] }: { graph: Graph; rivals?: Graph[] }) {
  const { entities = [], relations = [], sections = [] } = graph;
  const labels = stated(graph.labels);
  const others = rivals.flatMap((rival) => rival.entities ?? []).map(details);
  const shared = entities.flatMap(details).filter((each) => others.every((o) => o.includes(each)));
  const words = (id: string) => entities.find((entity) => entity.id === id)?.text;
  return (
    <Stack component="span" gap={2} fz="sm" style={{ overflowWrap: "anywhere" }}>
      {relations.map((relation) => (
        <span key={relation.id}>
          “{words(relation.source)}” <b>{relation.type}</b> → “{words(relation.target)}”
          <Details said={stated(relation.attributes)} shared={[]} />
        </span>
      ))}
      {!relations.length &&
        entities.map((entity) => (
          <span key={entity.id}>
            <TypeBadge type={entity.type} /> “{entity.text}”
            <Details said={details(entity)} shared={shared} />
            {entity.note && (
              <Text span display="block" size="xs" fs="italic">
                {entity.note}
              </Text>
            )}
          </span>
        ))}
      {sections.map(({ id, type, span }) => (
        <span key={id}>
          Section <b>{type}</b>, characters {span.join("–")}
        </span>
      ))}
      {labels.map((label) => (
        <b key={label}>{label}</b>
      ))}
      {!entities.length && !sections.length && !labels.length && <span>Nothing here</span>}
    </Stack>
  );
}

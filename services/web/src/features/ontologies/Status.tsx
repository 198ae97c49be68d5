import { Badge, Group } from "@mantine/core";
import type { Ontology } from "@/api/client";

export function Status({ ontology }: { ontology: Ontology["Ontology"] }) {
  const { serving, loading, licence } = ontology;
  return (
    <Group gap={6}>
      {serving?.status === "ready" && <Badge color="teal">Serving</Badge>}
      {serving?.status === "spelling" && <Badge color="yellow">Spelling search only</Badge>}
      {loading && <Badge>Loading version {loading.version}</Badge>}
      {licence && <Badge color="gray">UMLS licence</Badge>}
    </Group>
  );
}

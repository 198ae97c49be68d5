import { Alert, Card, Group, Progress, SimpleGrid, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { score } from "@/lib/format";

export const FACETS = {
  entities: "Entities",
  complete: "Entities with attributes",
  attributes: "Attributes",
  relations: "Relations",
  concepts: "Concepts",
  sections: "Sections",
  labels: "Labels",
};
export type Facet = keyof typeof FACETS;

interface Scored {
  f1: number | null;
  interval: number[] | null;
}

export const exactly = (value?: number | null) => score(value, 3);
export const range = ({ interval }: Scored) => interval?.map((end) => end.toFixed(2)).join("–");
export const capital = (word: string) => word[0].toUpperCase() + word.slice(1);

export function duration(seconds: number | null): string {
  if (seconds === null) return "Not timed";
  return seconds < 90 ? `${Math.round(seconds)} s` : `${(seconds / 60).toFixed(1)} min`;
}

/** The facets that have anything to count. */
export function facetsOf<T extends Scored>(report: Record<Facet, T>) {
  return (Object.keys(FACETS) as Facet[])
    .filter(
      (key) => report[key].f1 !== null && (key !== "complete" || report.attributes.f1 !== null),
    )
    .map((key) => ({ ...report[key], key, label: FACETS[key] }));
}

export function Bar({ value }: { value: number | null }) {
  if (value === null) return exactly(value);
  return (
    <Group gap="xs" wrap="nowrap">
      {exactly(value)}
      <Progress aria-hidden value={100 * value} w={90} size="sm" />
    </Group>
  );
}

export function Figure(props: { label: string; value: ReactNode; note?: ReactNode }) {
  return (
    <Card padding="sm" role="group" aria-label={props.label}>
      <Text className="eyebrow" lineClamp={1}>
        {props.label}
      </Text>
      <Text fz={24} fw={620} lh={1.3}>
        {props.value}
      </Text>
      <Text size="xs" c="dimmed">
        {props.note}
      </Text>
    </Card>
  );
}

export function Figures({ children }: { children: ReactNode }) {
  return (
    <SimpleGrid cols={{ base: 2, md: 5 }} spacing="sm" mb="md">
      {children}
    </SimpleGrid>
  );
}

export function FacetFigures({ report }: { report: Record<Facet, Scored> }) {
  return (
    <Figures>
      {facetsOf(report).map((facet) => (
        <Figure
          key={facet.key}
          label={facet.label}
          value={exactly(facet.f1)}
          note={facet.interval ? `F1, 95% interval ${range(facet)}` : "F1"}
        />
      ))}
    </Figures>
  );
}

export function Note({ children }: { children: ReactNode }) {
  return (
    <Text size="sm" c="dimmed" my="xs" maw={760}>
      {children}
    </Text>
  );
}

export function LeftOut({ names = [] }: { names?: string[] }) {
  if (!names.length) return null;
  return (
    <Alert color="yellow" mb="md" title="Left out of these scores">
      {names.join(", ")}: too many annotations lie on the same text. Delete the duplicates.
    </Alert>
  );
}

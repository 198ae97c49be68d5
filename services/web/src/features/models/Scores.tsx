import { Group, SimpleGrid, Stack, Table, Text } from "@mantine/core";
import type { Suggest } from "@/api/client";
import { Empty, TypeBadge } from "@/components";
import { PALETTE } from "@/lib/colors";
import { count, score } from "@/lib/format";

const PARTS: Record<string, string> = {
  entities: "Entities, by overlap",
  exact: "Entities, exact",
  attributes: "Attributes",
  relations: "Relations",
  concepts: "Concepts",
  sections: "Sections",
  labels: "Labels",
};

function cells({ gold, precision, recall, f1 }: Suggest["TypeScore"]) {
  return [
    gold.toLocaleString(),
    score(precision),
    score(recall),
    <Group gap="xs" wrap="nowrap">
      {score(f1)}
      <div style={{ width: 48 * (f1 ?? 0), height: 6, borderRadius: 3, background: PALETTE[0] }} />
    </Group>,
  ];
}

export function Scores({ model }: { model: Suggest["ModelVersion"] }) {
  if (!model.held_out) {
    return (
      <Empty title="No score yet">
        Scores come from finished documents that training leaves aside. Finish some more, and train
        again.
      </Empty>
    );
  }
  const { documents, parts } = model.held_out;
  return (
    <Stack>
      <Text size="sm" c="dimmed">
        Measured on {count(documents, "document")} kept aside while the model learned from the
        others. A type with few annotations has an unsteady score.
      </Text>
      <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="xl" style={{ alignItems: "start" }}>
        {Object.entries(parts).map(([part, all]) => (
          <Table
            key={part}
            aria-label={PARTS[part] ?? part}
            data={{
              head: [PARTS[part] ?? part, "Gold", "Precision", "Recall", "F1"],
              body: [
                [<b>All</b>, ...cells(all)],
                ...Object.entries(all.types)
                  .sort(([, a], [, b]) => b.gold - a.gold)
                  .map(([type, own]) => [
                    part === "entities" || part === "exact" ? <TypeBadge type={type} /> : type,
                    ...cells(own),
                  ]),
              ],
            }}
          />
        ))}
      </SimpleGrid>
    </Stack>
  );
}

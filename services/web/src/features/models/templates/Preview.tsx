import { Button, Card, Group, Stack, Text, Title } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { $api, type Suggest } from "@/api/client";
import { Empty, Loaded } from "@/components";
import { AnnotatedText } from "@/components/AnnotatedText";
import { useModelProject } from "../project";
import { type Draft, fromDraft } from "./draft";

const LINES = 300;

function Sentence({ drawn, number }: { drawn: Suggest["Generated"]; number: number }) {
  const values = drawn.entities.flatMap(({ attributes }) => Object.entries(attributes ?? {}));
  return (
    <div>
      <AnnotatedText text={drawn.text} graph={drawn} label={`Example ${number}`} />
      <Text size="xs" c="dimmed" px="md">
        {values.map(([name, value]) => `${name}: ${String(value)}`).join(" · ")}
      </Text>
    </div>
  );
}

export function Preview({ draft }: { draft: Draft }) {
  const { params } = useModelProject();
  const [seed, setSeed] = useState(0);
  const [settled] = useDebouncedValue(draft, 250);
  const { templates = [], lists } = useMemo(() => fromDraft(settled, LINES), [settled]);
  const preview = $api.useQuery(
    "post",
    "/v1/projects/{project}/templates/preview",
    { params, body: { templates, lists, seed, count: 5 } },
    { enabled: templates.length > 0, placeholderData: keepPreviousData, gcTime: 0 },
  );
  return (
    <Card component="section" aria-label="Preview" pos="sticky" top={64}>
      <Group justify="space-between" mb="xs">
        <Title order={2}>Preview</Title>
        {templates.length > 0 && (
          <Button variant="subtle" size="compact-sm" onClick={() => setSeed(seed + 1)}>
            Draw others
          </Button>
        )}
      </Group>
      {templates.length ? (
        <Loaded query={preview}>
          {({ items }) => (
            <Stack gap={4}>
              {items.map((drawn, index) => (
                <Sentence key={index} drawn={drawn} number={index + 1} />
              ))}
            </Stack>
          )}
        </Loaded>
      ) : (
        <Empty title="Nothing to draw yet">
          Write a sentence, and examples appear as you type.
        </Empty>
      )}
    </Card>
  );
}

import { Alert, Anchor, Grid, Stack, Table, Text, Textarea, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { $api, type Ontology } from "@/api/client";
import { useOptionalProject } from "@/app/project";
import { Empty, Loaded } from "@/components";
import { score } from "@/lib/format";
import type { Picking } from "./ConceptCard";

const REASONS: Partial<Record<Ontology["ConceptHit"]["reason"], string>> = {
  confirmed: "Confirmed in this project",
  exact: "The same term",
  abbreviation: "An abbreviation",
  spelling: "Close in spelling",
  meaning: "Close in meaning",
  part: "A part of the phrase",
};

function Hits({ name, onPick, ...mention }: Picking & { text: string; context: string }) {
  const project = useOptionalProject()?.name;
  const mapped = $api.useQuery(
    "post",
    "/v1/ontologies/{name}/map",
    { params: { path: { name } }, body: { mentions: [mention], limit: 10, project } },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const row = (hit: Ontology["ConceptHit"]) => [
    <Anchor component="button" size="sm" ta="left" onClick={() => onPick(hit.code)}>
      {hit.term}
    </Anchor>,
    hit.code,
    score(hit.score),
    <>
      {REASONS[hit.reason]}
      <Text size="xs" c="dimmed">
        {hit.matched !== hit.term && hit.matched}
      </Text>
    </>,
  ];
  return (
    <Loaded query={mapped}>
      {({ results: [hits], meaning }) => (
        <Stack gap="xs">
          {!meaning && <Alert color="yellow">Only spelling is searched for now.</Alert>}
          {hits[0]?.expansion && <Text size="sm">Read as “{hits[0].expansion}”.</Text>}
          {hits.length ? (
            <Table
              aria-label="Mappings"
              data={{ head: ["Concept", "Code", "Score", "Why"], body: hits.map(row) }}
            />
          ) : (
            <Empty title="No match">Try other words, or paste its document.</Empty>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

export function TryMapping(picking: Picking) {
  const [typed, setTyped] = useState({ text: "", context: "" });
  const [mention] = useDebouncedValue(typed, 150);
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <TextInput
          label="Phrase"
          autoComplete="off"
          value={typed.text}
          onChange={({ target }) => setTyped({ ...typed, text: target.value })}
        />
        <Textarea
          label="Its document"
          description="Optional. Abbreviations are spelt out from it. Nothing is stored."
          mt="sm"
          rows={8}
          spellCheck={false}
          value={typed.context}
          onChange={({ target }) => setTyped({ ...typed, context: target.value })}
        />
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 8 }}>
        {mention.text.trim() ? (
          <Hits {...picking} {...mention} />
        ) : (
          <Empty title="Type a phrase">A misspelling or an abbreviation will do.</Empty>
        )}
      </Grid.Col>
    </Grid>
  );
}

import { Badge, Card, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { api, type Ehr } from "@/api/client";
import { useProject } from "@/app/project";
import { Empty } from "@/components";
import { Paged, ReportLink, Sentence, spaced } from "../parts";
import { type Definition, type Figure, type Query, type Standing, standings } from "./figures";

function said(value: Ehr["Evidence"]["value"]) {
  if (value === null) return "not stated";
  return typeof value === "boolean" ? (value ? "yes" : "no") : spaced(String(value));
}

function Procedure({ procedure, standing }: { procedure: Ehr["Procedure"]; standing: string }) {
  const { date, endoscopist, reason, evidence } = procedure;
  return (
    <Card padding="sm">
      <Group gap="xs">
        <ReportLink report={procedure} />
        <Text size="sm" c="dimmed">
          {[date, endoscopist].filter(Boolean).join(" · ")}
        </Text>
        <Badge ml="auto" color="gray">
          {standing}
          {reason && `: ${reason}`}
        </Badge>
      </Group>
      {evidence.map((each) => (
        <div key={each.document + each.label}>
          <Group gap="xs" mt={6}>
            <Text size="sm">
              {spaced(each.label)}: <strong>{said(each.value)}</strong>, from{" "}
              {each.owner ?? "suggestions"}
            </Text>
            {each.document !== procedure.document && <ReportLink report={each} />}
          </Group>
          {each.sentences.map((sentence) => (
            <Sentence key={sentence.start} of={sentence} />
          ))}
        </div>
      ))}
    </Card>
  );
}

interface Props {
  figure: Figure;
  first?: Standing;
  definition: Definition;
  asked: Query;
}

export function Procedures({ figure, first, definition, asked }: Props) {
  const path = { project: useProject().name };
  const [standing, setStanding] = useState(first);
  const names = standings(definition);
  const { indicator, endoscopist, period: within } = figure;
  const query = { ...asked, indicator, endoscopist, within, standing };
  const exclusions = Object.entries(figure.excluded).map(([why, total]) => `${why} (${total})`);
  return (
    <Stack gap="xs">
      <NativeSelect
        label="Show"
        w={220}
        value={standing ?? ""}
        onChange={({ target }) => setStanding((target.value as Standing) || undefined)}
        data={Object.entries({ "": "All", ...names }).map(([value, label]) => ({ value, label }))}
      />
      {exclusions.length > 0 && <Text size="sm">Excluded: {exclusions.join(", ")}.</Text>}
      <Paged
        queryKey={["/indicators/procedures", path, query]}
        read={(cursor) =>
          api.GET("/v1/projects/{project}/indicators/procedures", {
            params: { path, query: { ...query, cursor } },
          })
        }
        empty={<Empty title="None">Choose another group above.</Empty>}
      >
        {(procedures) =>
          procedures.map((each) => (
            <Procedure key={each.document} procedure={each} standing={names[each.standing]} />
          ))
        }
      </Paged>
    </Stack>
  );
}

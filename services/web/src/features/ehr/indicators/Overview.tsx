import { LineChart } from "@mantine/charts";
import { Card, Drawer, Group, NativeSelect, SimpleGrid, Text, Title } from "@mantine/core";
import { useState } from "react";
import type { Ehr } from "@/api/client";
import { PALETTE } from "@/lib/colors";
import {
  amount,
  type Definition,
  type Figure,
  type Query,
  rowName,
  type Standing,
} from "./figures";
import { FigureTable } from "./FigureTable";
import { Procedures } from "./Procedures";

const ALL = "\0";

function Trend({ figures, definition }: { figures: Figure[]; definition: Definition }) {
  const { target, unit } = definition;
  const dated = figures.filter(({ period }) => period);
  const most = Math.max(target, ...dated.map(({ high, value }) => high ?? value ?? 0));
  return (
    <LineChart
      h={200}
      mb="sm"
      dataKey="period"
      data={dated}
      curveType="linear"
      connectNulls={false}
      valueFormatter={(value) => amount(value, definition)}
      yAxisProps={{ domain: [0, unit === "share" ? 1 : Math.ceil(most / 4) * 4], width: 70 }}
      xAxisProps={{ padding: { left: 50, right: 50 } }}
      referenceLines={[{ y: target, label: "Target", color: "dimmed", strokeDasharray: "3 2" }]}
      series={[
        { name: "high", label: "Interval, to", color: PALETTE[5], strokeDasharray: "2 4" },
        { name: "value", label: definition.title, color: PALETTE[0] },
        { name: "low", label: "Interval, from", color: PALETTE[5], strokeDasharray: "2 4" },
      ]}
    />
  );
}

export function Overview({ report, asked }: { report: Ehr["Indicators"]; asked: Query }) {
  const [place, setPlace] = useState(0);
  const [followed, follow] = useState(ALL);
  const [opened, open] = useState<{ figure: Figure; first?: Standing }>();
  const of = ({ name }: Definition) => report.figures.filter((each) => each.indicator === name);
  const definition = report.definitions[place];
  const people = of(definition).filter(({ period }) => period === null);
  const periods = of(definition).filter(
    ({ period, endoscopist }) => period !== null && (endoscopist ?? ALL) === followed,
  );
  const table = {
    definition,
    onOpen: (figure: Figure, first?: Standing) => open({ figure, first }),
  };
  return (
    <>
      <SimpleGrid cols={{ base: 2, md: 5 }} spacing="xs">
        {report.definitions.map((each, n) => {
          const [{ value, met, pending, doubtful }] = of(each);
          return (
            <Card
              key={each.name}
              component="button"
              padding="sm"
              ta="left"
              aria-pressed={n === place}
              onClick={() => setPlace(n)}
              style={{ cursor: "pointer", boxShadow: n === place ? `0 0 0 2px ${PALETTE[0]}` : "" }}
            >
              <Text span size="xs" fw={500}>
                {each.title}
              </Text>
              <Text span size="xl" fw={650}>
                {amount(value, each)}
              </Text>
              <Text span size="xs" c={met === false ? "red" : "dimmed"}>
                {met === null ? "Target" : met ? "Meets" : "Below"} {amount(each.target, each)}
                {pending + doubtful > 0 && `; ${pending + doubtful} still open`}
              </Text>
            </Card>
          );
        })}
      </SimpleGrid>
      <Title order={2} mt="md">
        {definition.title}
      </Title>
      <Text size="sm" c="dimmed" mb="xs">
        {definition.description} The last four columns are in no denominator.
      </Text>
      <FigureTable label="Endoscopist" figures={people} {...table} />
      <Group justify="space-between" mt="md" mb="xs">
        <Title order={2}>By {asked.period}</Title>
        <NativeSelect
          aria-label="Endoscopist to follow"
          value={followed}
          onChange={({ target }) => follow(target.value)}
          data={people.map((each) => ({ value: each.endoscopist ?? ALL, label: rowName(each) }))}
        />
      </Group>
      <Trend figures={periods} definition={definition} />
      <FigureTable label="Period" figures={periods} {...table} />
      <Drawer
        opened={!!opened}
        onClose={() => open(undefined)}
        size="xl"
        title={opened && `${definition.title}: ${rowName(opened.figure)}`}
      >
        {opened && <Procedures {...opened} definition={definition} asked={asked} />}
      </Drawer>
    </>
  );
}

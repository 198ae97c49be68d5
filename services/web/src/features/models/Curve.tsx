import { LineChart } from "@mantine/charts";
import { Button, Grid, Group, Stack, Table, Text } from "@mantine/core";
import { $api, type Suggest } from "@/api/client";
import { refresh } from "@/api/queries";
import { Empty, JobProgress, Loaded } from "@/components";
import { PALETTE } from "@/lib/colors";
import { score } from "@/lib/format";
import { useModelProject } from "./project";

const SERIES = [
  { name: "f1", label: "Entities", color: PALETTE[0] },
  { name: "overall", label: "Everything", color: PALETTE[4], strokeDasharray: "6 3" },
];

function Points({ points }: { points: Suggest["CurvePoint"][] }) {
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 8 }}>
        <LineChart
          h={320}
          data={points}
          dataKey="documents"
          series={SERIES}
          curveType="linear"
          withLegend
          styles={{ axisLabel: { fill: "var(--mantine-color-dimmed)" } }}
          valueFormatter={(value) => score(value)}
          xAxisLabel="Documents learned from"
          yAxisLabel="Held-out F1"
          xAxisProps={{ type: "number", allowDecimals: false, padding: { right: 20 } }}
          yAxisProps={{ domain: [0, 1], padding: { top: 8 } }}
        />
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <Table
          aria-label="Learning curve"
          data={{
            head: ["Documents", ...SERIES.map(({ label }) => label)],
            body: points.map(({ documents, f1, overall }) => [
              documents,
              score(f1),
              score(overall),
            ]),
          }}
        />
      </Grid.Col>
    </Grid>
  );
}

export function Curve() {
  const { params, manager } = useModelProject();
  const curve = $api.useQuery("get", "/v1/projects/{project}/model/curve", { params });
  const measure = $api.useMutation("post", "/v1/projects/{project}/model/curve");
  return (
    <Stack>
      <Group justify="space-between">
        <Text size="sm" c="dimmed">
          While the curve still climbs, more annotation will pay.
        </Text>
        {manager && (
          <Button variant="default" onClick={() => measure.mutate({ params })}>
            Measure smaller sizes
          </Button>
        )}
      </Group>
      <JobProgress job={measure.data} onEnd={() => refresh("/model/curve")} />
      <Loaded query={curve}>
        {({ points }) =>
          points.length ? (
            <Points points={points} />
          ) : (
            <Empty title="No points yet">Finish about a dozen documents, and train.</Empty>
          )
        }
      </Loaded>
    </Stack>
  );
}

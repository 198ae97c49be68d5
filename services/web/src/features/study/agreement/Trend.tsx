import { LineChart } from "@mantine/charts";
import type { Agreement } from "@/api/client";
import { Empty } from "@/components";
import { PALETTE } from "@/lib/colors";
import { exactly, type Facet, FACETS, Note, range } from "../parts/figures";
import { Grid } from "../parts/Grid";

const DASHES = ["0", "6 3", "2 3", "10 3 2 3"];

export default function Trend({ rounds }: { rounds: Agreement["Round"][] }) {
  const closed = rounds.filter((round) => round.state === "closed" && !round.practice);
  if (!closed.length) {
    return <Empty title="No trend yet">Close a round, and its scores will appear here.</Empty>;
  }
  const facets = (Object.keys(FACETS) as Facet[]).filter(
    (facet) => facet !== "complete" && closed.some(({ scores }) => scores[facet].f1 !== null),
  );
  return (
    <>
      <Note>Exact F1 as each round closed, with the version of the guidelines that it used.</Note>
      <LineChart
        h={230}
        maw={760}
        mb="sm"
        dataKey="round"
        curveType="linear"
        withLegend
        valueFormatter={(value) => value.toFixed(2)}
        yAxisProps={{ domain: [0, 1] }}
        xAxisProps={{ padding: { left: 60, right: 60 } }}
        data={closed.map(({ name, version, scores }) => ({
          round: `${name} (v${version})`,
          ...Object.fromEntries(facets.map((facet) => [facet, scores[facet].f1])),
        }))}
        series={facets.map((name, n) => ({
          name,
          label: FACETS[name],
          color: PALETTE[n],
          strokeDasharray: DASHES[n % DASHES.length],
        }))}
      />
      <Grid
        label="Agreement by round"
        head={["Round", "Guidelines", "Documents", ...facets.map((facet) => FACETS[facet])]}
        rows={closed.map(({ name, version, documents, scores }) => [
          name,
          `Version ${version}`,
          documents.toLocaleString(),
          ...facets
            .map((facet) => scores[facet])
            .map((each) => exactly(each.f1) + (each.interval ? ` (${range(each)})` : "")),
        ])}
      />
    </>
  );
}

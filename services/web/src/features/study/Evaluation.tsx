import { Alert, Anchor, Group, Tabs } from "@mantine/core";
import { IconTarget } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { $api, type Agreement } from "@/api/client";
import { useProject } from "@/app/project";
import { Empty, Loaded, PageHeader } from "@/components";
import { count } from "@/lib/format";
import { Choice, Download } from "./parts/controls";
import { PATIENT, type Query, queryString, useAddress, useChoice } from "./parts/data";
import { DocumentScores } from "./parts/DocumentScores";
import { Errors } from "./parts/Errors";
import { Bar, exactly, FacetFigures, facetsOf, LeftOut, range } from "./parts/figures";
import { Grid } from "./parts/Grid";

const RULES = { exact: "Exact span", overlap: "Overlap", token: "Token", ctakes: "cTAKES rule" };
const UNANSWERED = { skip: "Leave out unanswered", miss: "Unanswered are missed" };
const SPLITS = ["train", "dev", "test"] as const;

type Props = { report: Agreement["Evaluation"]; query: Query };

const errorsOf = (query: Query) => queryString({ ...query, tab: "errors" });

function Types({ report, query }: Props) {
  const [key, setKey] = useState("entities");
  const facets = facetsOf(report);
  const facet = facets.find((each) => each.key === key) ?? facets[0];
  const labels = Object.fromEntries(facets.map((each) => [each.key, each.label]));
  return (
    <>
      <Choice label="Annotations" options={labels} value={facet?.key} onChange={setKey} />
      <Grid
        label="Scores by type"
        head={[
          "Type",
          "F1",
          "95% interval",
          "Precision",
          "Recall",
          "Hits",
          "False positives",
          "Misses",
        ]}
        rows={Object.entries(facet?.types ?? {}).map(([type, each]) => [
          facet.key === "attributes" ? (
            type
          ) : (
            <Anchor component={Link} size="sm" to={errorsOf({ ...query, type })}>
              {type}
            </Anchor>
          ),
          <Bar value={each.f1} />,
          range(each),
          ...[each.precision, each.recall].map(exactly),
          ...[each.tp, each.fp, each.fn].map((n) => n.toLocaleString()),
        ])}
      />
    </>
  );
}

function Results({ report, query }: Props) {
  const [tab = "types", setTab] = useChoice("tab");
  const unseen = report.unseen?.entities.f1 ?? null;
  return (
    <>
      {report.trained > 0 && (
        <Alert color="orange" mb="md" p="xs">
          The model trained on {report.trained.toLocaleString()} of these documents, which flatters
          it.{" "}
          {unseen === null
            ? "Hold some out with a release’s test split."
            : `Entity F1 on the others is ${exactly(unseen)}.`}
        </Alert>
      )}
      <FacetFigures report={report} />
      <Tabs value={tab} onChange={setTab} keepMounted={false}>
        <Tabs.List mb="xs">
          <Tabs.Tab value="types">Types</Tabs.Tab>
          <Tabs.Tab value="errors">Errors</Tabs.Tab>
          <Tabs.Tab value="documents">Documents</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="types">
          <Types {...{ report, query }} />
        </Tabs.Panel>
        <Tabs.Panel value="errors">
          <Errors {...{ report, query }} />
        </Tabs.Panel>
        <Tabs.Panel value="documents">
          <DocumentScores
            of="evaluation"
            query={query}
            link={(document) => errorsOf({ ...query, document })}
          />
        </Tabs.Panel>
      </Tabs>
    </>
  );
}

export default function Evaluation() {
  const { name: project, systems, members } = useProject();
  const [system = "model", setSystem] = useChoice("system");
  const [match = "exact", setMatch] = useChoice<keyof typeof RULES>("match");
  const [release, setRelease] = useChoice("release");
  const [split, setSplit] = useChoice<(typeof SPLITS)[number]>("split");
  const [unanswered = "skip", setUnanswered] = useChoice<keyof typeof UNANSWERED>("unanswered");
  const table = useChoice("tab")[0] ?? "types";
  const query = { system, match, release, split, unanswered };
  const path = { project };
  const report = $api.useQuery(
    "get",
    "/v1/projects/{project}/evaluation",
    { params: { path, query } },
    PATIENT,
  );
  const releases = $api.useQuery("get", "/v1/projects/{project}/releases", { params: { path } });
  const people = members.filter(({ role }) => role !== "viewer").map(({ user }) => user);
  const { documents = 0, without_answer: silent = 0 } = report.data ?? {};
  return (
    <>
      <PageHeader
        title="Evaluation"
        description={
          `A system or a person against gold: ${count(documents, "document")}.` +
          (silent ? ` ${system} has no layer on ${count(silent, "gold document")}.` : "")
        }
      >
        <Download
          url={useAddress()(`evaluation/tables/${table}`, query)}
          file={`evaluation-${table}.csv`}
        />
      </PageHeader>
      <Group gap="xs" mb="md">
        <Choice
          label="System"
          options={[...systems, ...people]}
          value={system}
          onChange={setSystem}
        />
        <Choice label="Match" options={RULES} value={match} onChange={setMatch} />
        <Choice
          label="Release"
          all="Today’s gold"
          options={releases.data?.items.map((each) => each.name) ?? []}
          value={release}
          onChange={setRelease}
        />
        <Choice
          label="Split"
          all="Every split"
          options={[...SPLITS]}
          value={split}
          onChange={setSplit}
        />
        <Choice
          label="Unanswered documents"
          options={UNANSWERED}
          value={unanswered}
          onChange={setUnanswered}
        />
      </Group>
      <LeftOut names={report.data?.left_out} />
      <Loaded query={report}>
        {(data) =>
          data.documents ? (
            <Results report={data} query={query} />
          ) : (
            <Empty title="No score" icon={IconTarget}>
              No document here has both finished gold and a layer from {system}. Choose another
              system, run the model over the project’s documents, or import a tool’s output as a
              system.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

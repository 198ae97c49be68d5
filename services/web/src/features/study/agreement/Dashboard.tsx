import { Tabs } from "@mantine/core";
import { IconChartBar } from "@tabler/icons-react";
import { lazy, Suspense } from "react";
import { $api, type Agreement } from "@/api/client";
import { useProject, workspacePath } from "@/app/project";
import { Empty, Loaded, PageHeader } from "@/components";
import { count } from "@/lib/format";
import { Choice, Download } from "../parts/controls";
import { casePath, PATIENT, useAddress, useChoice, useRounds } from "../parts/data";
import { DocumentScores } from "../parts/DocumentScores";
import { FacetFigures, LeftOut } from "../parts/figures";
import { Confusion } from "./Confusion";
import { Annotators, Pairs, Reliability, Types } from "./tables";

// The chart library is large, and only this tab needs it.
const Trend = lazy(() => import("./Trend"));

const RULES = { exact: "Exact span", overlap: "Overlap", token: "Token" };
const TABS = {
  types: "Types",
  confusion: "Confusion",
  pairs: "Pairs",
  documents: "Documents",
  reliability: "Kappa and alpha",
  annotators: "Time and suggestions",
  trend: "Trend",
};

export default function Dashboard() {
  const { name: project, role } = useProject();
  const [match = "exact", setMatch] = useChoice<keyof typeof RULES>("match");
  const [round, setRound] = useChoice("round");
  const [kind, setKind] = useChoice("kind");
  const [tab = "types", setTab] = useChoice<keyof typeof TABS>("tab");
  const query = { match, round, kind };
  const useReport = (asked: typeof query) =>
    $api.useQuery(
      "get",
      "/v1/projects/{project}/agreement",
      { params: { path: { project }, query: asked } },
      PATIENT,
    );
  const report = useReport(query);
  const kinds = Object.keys(useReport({ ...query, kind: undefined }).data?.kinds ?? {});
  const rounds = useRounds().data?.items ?? [];
  const address = useAddress();
  const link = (id: string) => (role === "viewer" ? workspacePath : casePath)(project, id);

  const panel = (data: Agreement["Agreement"]) =>
    ({
      types: <Types {...data} />,
      confusion: <Confusion cells={data.confusion} pairs={data.pairs} query={query} />,
      pairs: <Pairs {...data} />,
      documents: <DocumentScores of="agreement" query={query} link={link} />,
      reliability: <Reliability {...data} />,
      annotators: <Annotators {...data} />,
      trend: <Trend rounds={rounds} />,
    })[tab];

  return (
    <>
      <PageHeader
        title="Agreement"
        description={
          !!report.data?.documents &&
          `${count(report.data.documents, "document")}, ${count(report.data.pairs.length, "pair")}. F1 is the mean over pairs.`
        }
      >
        {rounds.length > 0 && (
          <Choice
            label="Round"
            all="All work"
            options={rounds.map((r) => r.name)}
            value={round}
            onChange={setRound}
          />
        )}
        {(kind || kinds.length > 1) && (
          <Choice label="Kind" all="Every kind" options={kinds} value={kind} onChange={setKind} />
        )}
        <Choice label="Match" options={RULES} value={match} onChange={setMatch} />
        {tab !== "trend" && (
          <Download url={address(`agreement/tables/${tab}`, query)} file={`agreement-${tab}.csv`} />
        )}
      </PageHeader>
      <LeftOut names={report.data?.left_out} />
      <Loaded query={report}>
        {(data) =>
          data.documents ? (
            <>
              <FacetFigures report={data} />
              <Tabs value={tab} onChange={setTab} keepMounted={false}>
                <Tabs.List mb="xs">
                  {Object.entries(TABS).map(([value, label]) => (
                    <Tabs.Tab key={value} value={value}>
                      {label}
                    </Tabs.Tab>
                  ))}
                </Tabs.List>
                <Tabs.Panel value={tab}>
                  <Suspense>{panel(data)}</Suspense>
                </Tabs.Panel>
              </Tabs>
            </>
          ) : (
            <Empty title="No score" icon={IconChartBar}>
              No document has been finished by two annotators yet, or those that have are still
              blind. Start a round, or import two people’s annotations of the same texts.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

import { Anchor, Badge, Button, Group } from "@mantine/core";
import { IconGavel } from "@tabler/icons-react";
import { Link } from "react-router";
import { $api, type Agreement } from "@/api/client";
import { notifyDone, refresh } from "@/api/queries";
import { useProject } from "@/app/project";
import { Empty, type Job, JobProgress, Loaded, More, PageHeader } from "@/components";
import { count } from "@/lib/format";
import { Choice } from "../parts/controls";
import { casePath, useChoice, usePages, useRounds } from "../parts/data";
import { capital, exactly, Figure, Figures } from "../parts/figures";
import { Grid } from "../parts/Grid";
import { type CaseState, State, STATES } from "./State";

const ROUTES = { adjudication: "Below the gate", consensus: "Consensus set" };
const LABELS = Object.fromEntries(Object.entries(STATES).map(([key, [label]]) => [key, label]));

function merged({ result }: Job) {
  if (result) {
    const [annotations, finished] = [Number(result.merged), Number(result.finished)];
    notifyDone(
      `Merged ${count(annotations, "annotation")}; finished ${count(finished, "document")}.`,
    );
  }
  void refresh("/adjudication");
}

export default function Cases() {
  const { name: project } = useProject();
  const [round, setRound] = useChoice("round");
  const [route, setRoute] = useChoice("route");
  const [state, setState] = useChoice<CaseState>("state");
  const cases = usePages<Agreement["Cases"]>("adjudication", { round, route, state });
  const rounds = (useRounds().data?.items ?? []).filter((each) => !each.practice);
  const merge = $api.useMutation("post", "/v1/projects/{project}/adjudication/merge");
  const next = cases.data?.next_due;
  return (
    <>
      <PageHeader title="Adjudication" description="What agrees is merged. You decide the rest.">
        <Button
          variant="default"
          onClick={() => merge.mutate({ params: { path: { project } }, body: { round } })}
        >
          Save what agrees as gold
        </Button>
        {next && (
          <Button component={Link} to={casePath(project, next, round)}>
            Start
          </Button>
        )}
      </PageHeader>
      <JobProgress job={merge.data} onEnd={merged} />
      <Loaded query={cases}>
        {({ items, states, open }) => (
          <>
            <Figures>
              {Object.entries(LABELS)
                .filter(([key]) => key !== "crowded" || states[key])
                .map(([key, label]) => (
                  <Figure
                    key={key}
                    label={label}
                    value={(states[key] ?? 0).toLocaleString()}
                    note={key === "open" ? count(open, "difference") : undefined}
                  />
                ))}
            </Figures>
            <Group gap="xs" mb="xs">
              <Choice
                label="State"
                all="Every state"
                options={LABELS}
                value={state}
                onChange={setState}
              />
              {rounds.length > 0 && (
                <>
                  <Choice
                    label="Round"
                    all="Every round"
                    options={rounds.map((each) => each.name)}
                    value={round}
                    onChange={setRound}
                  />
                  <Choice
                    label="Route"
                    all="Either route"
                    options={ROUTES}
                    value={route}
                    onChange={setRoute}
                  />
                </>
              )}
            </Group>
            {items.length ? (
              <Grid
                label="Documents"
                head={["Document", "State", "Open", "Settled", "F1", "Round", "Route"]}
                rows={items.map((each) => [
                  each.state === "waiting" ? (
                    each.name
                  ) : (
                    <Anchor component={Link} size="sm" to={casePath(project, each.document, round)}>
                      {each.name}
                    </Anchor>
                  ),
                  <Group gap={4}>
                    {!(each.state === "review" && each.sampled && !each.verdict) && (
                      <State state={each.state} />
                    )}
                    {each.sampled && !each.verdict && <Badge>To review</Badge>}
                  </Group>,
                  ...(each.state === "waiting" || each.state === "crowded"
                    ? ["", "", ""]
                    : [each.open, each.settled, exactly(each.f1)]),
                  each.round,
                  each.route && capital(each.route),
                ])}
              />
            ) : (
              <Empty title="No documents here" icon={IconGavel}>
                A document is listed once two people annotate it. Start a round, or widen the
                filters.
              </Empty>
            )}
            <More query={cases} />
          </>
        )}
      </Loaded>
    </>
  );
}

import { Anchor, Badge, Button, Stack, Title } from "@mantine/core";
import { Link, useNavigate, useParams } from "react-router";
import { $api, type Agreement } from "@/api/client";
import { refresh } from "@/api/queries";
import { projectPath, useProject } from "@/app/project";
import { confirm, JobProgress, Loaded, More, PageHeader } from "@/components";
import { count } from "@/lib/format";
import { casePath, queryString, usePages } from "../parts/data";
import { capital, exactly, Figure, Figures, range } from "../parts/figures";
import { Grid } from "../parts/Grid";
import { Queues } from "./Queues";

type Props = { round: Agreement["Round"] };

function Outcome({ round: { scores, routes, review, threshold, practice } }: Props) {
  return (
    <Figures>
      <Figure
        label="Entity F1"
        value={exactly(scores.entities.f1)}
        note={scores.entities.interval && `95% interval ${range(scores.entities)}`}
      />
      {!practice && (
        <>
          <Figure
            label="Consensus set"
            value={routes.consensus ?? 0}
            note={`F1 above ${threshold}`}
          />
          <Figure label="To adjudication" value={routes.adjudication ?? 0} note="The others" />
        </>
      )}
      {!!review?.sample && (
        <Figure
          label="Reviewed"
          value={`${review.passed + review.failed} of ${review.sample}`}
          note={review.failed ? `${review.failed} failed, which widened the sample` : "None failed"}
        />
      )}
      {!!routes.incomplete && (
        <Figure label="Incomplete" value={routes.incomplete} note="A later round may draw them" />
      )}
    </Figures>
  );
}

function Documents({ round }: Props) {
  const { name, role } = useProject();
  const pages = usePages<Agreement["Page_RoundDocument_"]>(`rounds/${round.id}/documents`);
  const gated = round.state === "closed" && !round.practice;
  const review = ({ sampled, verdict }: Agreement["RoundDocument"]) =>
    verdict ? (
      <Badge color={verdict.passed ? "teal" : "red"}>{verdict.passed ? "Passed" : "Failed"}</Badge>
    ) : (
      sampled && <Badge color="yellow">Due</Badge>
    );
  return (
    <Loaded query={pages}>
      {({ items }) => (
        <div>
          <Grid
            label="Documents"
            head={["Document", "Annotators", ...(gated ? ["F1", "Route", "Review"] : [])]}
            rows={items.map((each) => [
              gated && role !== "viewer" && each.route !== "incomplete" ? (
                <Anchor component={Link} size="sm" to={casePath(name, each.document, round.name)}>
                  {each.name}
                </Anchor>
              ) : (
                each.name
              ),
              Object.keys(each.annotators).join(", "),
              ...(gated ? [exactly(each.f1), each.route && capital(each.route), review(each)] : []),
            ])}
          />
          <More query={pages} />
        </div>
      )}
    </Loaded>
  );
}

function Details({ round }: Props) {
  const { name: project, role } = useProject();
  const navigate = useNavigate();
  const params = { path: { project, round: round.id } };
  const close = $api.useMutation("post", "/v1/projects/{project}/rounds/{round}/close");
  const cancel = $api.useMutation("delete", "/v1/projects/{project}/rounds/{round}", {
    onSuccess: () => navigate(projectPath(project, "rounds")),
  });
  const owed = round.queues.reduce((sum, queue) => sum + queue.assigned - queue.finished, 0);
  const open = round.state === "open";
  const page = (path: string) => projectPath(project, path) + queryString({ round: round.name });
  const facts = [
    capital(round.state) + (round.practice ? " practice" : ""),
    count(round.documents, "document"),
    `guidelines version ${round.version}`,
    `seed ${round.seed}`,
    ...round.stratify.map((field) => `stratified by ${field}`),
    round.suggestions ? "with suggestions" : "without suggestions",
  ];
  const askToClose = () =>
    confirm(
      `Close ${round.name}?`,
      (owed ? `Unfinished assignments: ${owed}. Their documents go back to the pool. ` : "") +
        "Closing freezes the round’s layers and scores for good, and applies the gate.",
      "Close and freeze",
      () => close.mutate({ params, body: { force: owed > 0 } }),
    );
  const askToCancel = () =>
    confirm(
      `Discard ${round.name}?`,
      "Its assignments end and its documents are no longer blind. The layers made so far stay.",
      "Discard",
      () => cancel.mutate({ params }),
    );
  return (
    <>
      <PageHeader title={round.name} description={facts.join(" · ")}>
        <Button variant="default" component={Link} to={page("agreement")}>
          See agreement
        </Button>
        {open && role === "manager" && (
          <>
            <Button variant="default" onClick={askToCancel}>
              Discard round
            </Button>
            <Button onClick={askToClose}>Close round</Button>
          </>
        )}
        {!open && !round.practice && role !== "viewer" && (
          <Button component={Link} to={page("adjudication")}>
            Adjudicate and review
          </Button>
        )}
      </PageHeader>
      <JobProgress job={close.data} onEnd={() => refresh("/rounds")} />
      {!open && <Outcome round={round} />}
      <Stack gap="xs">
        <Title order={2}>Queues</Title>
        <Queues round={round} />
        <Title order={2} mt="md">
          Documents
        </Title>
        <Documents round={round} />
      </Stack>
    </>
  );
}

export default function Round() {
  const path = { project: useProject().name, round: useParams().round! };
  const round = $api.useQuery("get", "/v1/projects/{project}/rounds/{round}", { params: { path } });
  return <Loaded query={round}>{(data) => <Details key={data.id} round={data} />}</Loaded>;
}

import { Anchor, Button } from "@mantine/core";
import { IconListCheck } from "@tabler/icons-react";
import { Link } from "react-router";
import type { Agreement } from "@/api/client";
import { useProject, workspacePath } from "@/app/project";
import { useUser } from "@/app/session";
import { Empty, Loaded, More, PageHeader } from "@/components";
import { usePages, useRounds } from "../parts/data";
import { exactly, Figure, Figures } from "../parts/figures";
import { Grid } from "../parts/Grid";

export default function Queue() {
  const { name } = useProject();
  const { username } = useUser();
  const queue = usePages<Agreement["Page_QueueItem_"]>("queue");
  const first = queue.data?.items[0];
  const mine = (useRounds().data?.items ?? [])
    .filter((round) => round.state === "open" || round.practice)
    .flatMap((round) =>
      round.queues.filter(({ user }) => user === username).map((own) => ({ round, ...own })),
    );
  return (
    <>
      <PageHeader
        title="My queue"
        description="Nobody else who is assigned a document sees your work until you have all finished it."
      >
        {first && (
          <Button component={Link} to={workspacePath(name, first.document)}>
            Annotate the next
          </Button>
        )}
      </PageHeader>
      <Figures>
        {mine.map(({ round, team, finished, assigned }) => (
          <Figure
            key={round.id}
            label={round.name}
            {...(round.state === "open"
              ? { value: `${finished} of ${assigned}`, note: "documents finished" }
              : { value: exactly(round.trainees[team ?? username]), note: "F1 against gold" })}
          />
        ))}
      </Figures>
      <Loaded query={queue}>
        {({ items }) =>
          items.length ? (
            <Grid
              label="Documents to annotate"
              head={["Document", "Round"]}
              rows={items.map((item) => [
                <Anchor component={Link} size="sm" to={workspacePath(name, item.document)}>
                  {item.name}
                </Anchor>,
                item.round,
              ])}
            />
          ) : (
            <Empty title="Nothing is waiting for you" icon={IconListCheck}>
              Documents appear here when a manager starts a round. Until then, open any from
              Documents.
            </Empty>
          )
        }
      </Loaded>
      <More query={queue} />
    </>
  );
}

import { Anchor, Badge, Button, Modal } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconUsersGroup } from "@tabler/icons-react";
import { Link } from "react-router";
import type { Agreement } from "@/api/client";
import { useProject } from "@/app/project";
import { Empty, Loaded, PageHeader } from "@/components";
import { percent, when } from "@/lib/format";
import { roundPath, useRounds } from "../parts/data";
import { Bar, capital } from "../parts/figures";
import { Grid } from "../parts/Grid";
import { NewRound } from "./NewRound";

function finished({ queues }: Agreement["Round"]): string {
  const sum = (key: "finished" | "assigned") => queues.reduce((all, queue) => all + queue[key], 0);
  return percent(Math.floor((100 * sum("finished")) / (sum("assigned") || 1)) / 100);
}

export default function Rounds() {
  const { name, role } = useProject();
  const rounds = useRounds();
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <PageHeader
        title="Rounds"
        description="A round assigns a random sample, blind, to two or more annotators or teams."
      >
        {role === "manager" && (
          <Button disabled={rounds.isFetching} onClick={open}>
            New round
          </Button>
        )}
      </PageHeader>
      <Loaded query={rounds}>
        {({ items }) =>
          items.length ? (
            <Grid
              label="Rounds"
              head={["Round", "State", "Guidelines", "Documents", "Finished", "Entity F1", "Began"]}
              rows={items.map((round) => [
                <Anchor component={Link} size="sm" to={roundPath(name, round.name)}>
                  {round.name}
                </Anchor>,
                <Badge color={round.state === "open" ? "blue" : "gray"}>
                  {capital(round.state) + (round.practice ? ", practice" : "")}
                </Badge>,
                `Version ${round.version}`,
                round.documents.toLocaleString(),
                finished(round),
                round.scores.entities ? <Bar value={round.scores.entities.f1} /> : "When closed",
                when(round.created),
              ])}
            />
          ) : (
            <Empty title="No rounds yet" icon={IconUsersGroup}>
              Import documents and add two annotators to the project. Then a manager can start the
              first round here.
            </Empty>
          )
        }
      </Loaded>
      <Modal opened={opened} onClose={close} title="New round" size="xl">
        <NewRound number={(rounds.data?.items.length ?? 0) + 1} />
      </Modal>
    </>
  );
}

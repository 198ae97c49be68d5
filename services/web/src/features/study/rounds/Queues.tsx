import { Button, Group, Modal, NativeSelect, Progress, Stack } from "@mantine/core";
import { useState } from "react";
import { $api, type Agreement } from "@/api/client";
import { refresh } from "@/api/queries";
import { useProject } from "@/app/project";
import { ErrorNote } from "@/components";
import { Bar } from "../parts/figures";
import { Grid } from "../parts/Grid";

function Reassign({ round, user, onDone }: { round: string; user: string; onDone: () => void }) {
  const { name: project, members } = useProject();
  const [heir, setHeir] = useState("");
  const reassign = $api.useMutation("post", "/v1/projects/{project}/rounds/{round}/reassign", {
    meta: { inline: true },
    onSuccess: () => refresh("/rounds").then(onDone),
  });
  const others = members.filter((each) => each.role !== "viewer" && each.user !== user);
  const body = { user, to: heir ? [heir] : [] };
  return (
    <Stack>
      <NativeSelect
        label="Hand the unfinished documents to"
        description="What is finished stays in the round."
        value={heir}
        onChange={({ target }) => setHeir(target.value)}
        data={[{ value: "", label: "Teammates, or else the others" }, ...others.map((o) => o.user)]}
      />
      <ErrorNote error={reassign.error} />
      <Button
        loading={reassign.isPending}
        onClick={() => reassign.mutate({ params: { path: { project, round } }, body })}
      >
        Hand over
      </Button>
    </Stack>
  );
}

export function Queues({ round }: { round: Agreement["Round"] }) {
  const open = round.state === "open";
  const manages = useProject().role === "manager" && open;
  const [leaver, setLeaver] = useState<string>();
  const close = () => setLeaver(undefined);
  const graded = round.practice && !open;
  return (
    <>
      <Grid
        label="Queues"
        head={["Annotator", "Team", "Finished", graded ? "F1 against gold" : ""]}
        rows={round.queues.map(({ user, team, assigned, finished }) => [
          user,
          team,
          <Group gap="xs">
            <Progress aria-hidden value={(100 * finished) / (assigned || 1)} w={160} size="sm" />
            {finished.toLocaleString()} of {assigned.toLocaleString()}
          </Group>,
          graded ? (
            <Bar value={round.trainees[team ?? user] ?? null} />
          ) : (
            manages &&
            finished < assigned && (
              <Button
                size="compact-sm"
                variant="subtle"
                aria-label={`Reassign the work of ${user}`}
                onClick={() => setLeaver(user)}
              >
                Reassign
              </Button>
            )
          ),
        ])}
      />
      <Modal opened={!!leaver} onClose={close} title={`Reassign the work of ${leaver ?? ""}`}>
        {leaver && <Reassign round={round.id} user={leaver} onDone={close} />}
      </Modal>
    </>
  );
}

import { Button, Divider, Group, Stack, Table, Text } from "@mantine/core";
import { useState } from "react";
import { $api, type Documents } from "@/api/client";
import { notifyDone, refresh } from "@/api/queries";
import { useProject } from "@/app/project";
import { confirm, ErrorNote, JobProgress } from "@/components";
import { count, when } from "@/lib/format";
import { useHere } from "../common";
import { erasureSummary } from "../Erasure";
import { FIELDS, Pairs } from "./Pairs";

interface Props {
  hit: Documents["Hit"];
  onDone: () => void;
}

function Manage({ hit, onDone }: Props) {
  const params = useHere();
  const before = Object.entries(hit.metadata).map(([name, held]) => ({ name, value: `${held}` }));
  const [pairs, setPairs] = useState(before);
  const onSuccess = async () => {
    await Promise.all([refresh("/search"), refresh("/progress")]);
    onDone();
  };
  const save = $api.useMutation("patch", "/v1/projects/{project}/documents/{document}", {
    meta: { inline: true },
    onSuccess,
  });
  const withdrawn = hit.state === "withdrawn";
  const toggle = $api.useMutation(
    "post",
    withdrawn ? "/v1/projects/{project}/reinstatements" : "/v1/projects/{project}/withdrawals",
    { onSuccess },
  );
  const erase = $api.useMutation("post", "/v1/projects/{project}/erasures");
  const chosen = { params, body: { ids: [hit.id] } };

  function saveChanges() {
    // A field left alone is not sent, so that a number or a list stays one.
    const changed = pairs.filter(
      ({ name, value }) => name && !before.some((old) => old.name === name && old.value === value),
    );
    const removed = before.filter((old) => !pairs.some(({ name }) => name === old.name));
    const metadata = Object.fromEntries([
      ...removed.map(({ name }) => [name, null]),
      ...changed.map(({ name, value }) => [name, value || null]),
    ]);
    save.mutate({ params: { path: { ...params.path, document: hit.id } }, body: { metadata } });
  }
  const askToErase = () =>
    confirm(
      "Erase this document?",
      "It goes for good, with its annotations, history and copies in releases.",
      "Erase for good",
      () => erase.mutate(chosen),
    );
  return (
    <>
      <Pairs noun="metadata field" known={FIELDS} value={pairs} onChange={setPairs} />
      <ErrorNote error={save.error} />
      <Button loading={save.isPending} onClick={saveChanges}>
        Save metadata
      </Button>
      <Divider />
      <Text size="sm" c="dimmed">
        Withdrawing hides a document from lists, training and scores, and can be undone.
      </Text>
      <Group grow>
        <Button variant="default" onClick={() => toggle.mutate(chosen)}>
          {withdrawn ? "Reinstate" : "Withdraw"}
        </Button>
        <Button color="red" onClick={askToErase}>
          Erase
        </Button>
      </Group>
      <JobProgress
        job={erase.data}
        onEnd={({ result }) => {
          if (!result) return;
          notifyDone(erasureSummary(result as Documents["Erased"]));
          void onSuccess();
        }}
      />
    </>
  );
}

export function Details({ hit, onDone }: Props) {
  const assigned = hit.assignments.map(({ user, round }) => `${user} (${round})`).join(", ");
  const fields = Object.entries(hit.metadata).map(([name, value]) => [name, `${value}`]);
  return (
    <Stack>
      <Text size="sm" c="dimmed">
        {count(hit.characters, "character")}, added {when(hit.created)}. Its id is {hit.id}.
        {assigned && ` Assigned to ${assigned}.`}
      </Text>
      {useProject().role === "manager" ? (
        <Manage hit={hit} onDone={onDone} />
      ) : (
        <Table data={{ body: fields }} />
      )}
    </Stack>
  );
}

import { Alert, Group, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { $api } from "@/api/client";
import { refresh } from "@/api/queries";
import { useProject } from "@/app/project";
import { JobProgress } from "@/components";
import type { Case } from "./aligned";
import { KeyButton } from "./Key";

const reload = () => refresh("/adjudication");

function Review({ data }: { data: Case }) {
  const path = { project: useProject().name, round: data.round!, document: data.document };
  const [note, setNote] = useState("");
  const review = $api.useMutation(
    "post",
    "/v1/projects/{project}/rounds/{round}/reviews/{document}",
    { onSettled: reload },
  );
  const judge = (passed: boolean) => review.mutate({ params: { path }, body: { passed, note } });
  const { verdict } = data;
  if (verdict) {
    return (
      <Alert color={verdict.passed ? "teal" : "red"} p="xs" role="status">
        {verdict.user} {verdict.passed ? "passed" : "failed"} it in review. {verdict.note}
        <JobProgress job={review.data?.job} onEnd={reload} />
      </Alert>
    );
  }
  return (
    <Stack gap={6} role="group" aria-label="Review">
      <Text size="sm">
        <b>Drawn for review.</b> Is what the annotators agreed on right and complete? A failure
        widens the sample.
      </Text>
      <TextInput
        size="xs"
        aria-label="Review note"
        placeholder="Note, if any"
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <Group gap={6}>
        <KeyButton
          press="P"
          variant="filled"
          disabled={data.open > 0 || review.isPending}
          onClick={() => judge(true)}
        >
          Pass
        </KeyButton>
        <KeyButton press="X" disabled={review.isPending} onClick={() => judge(false)}>
          Fail
        </KeyButton>
      </Group>
    </Stack>
  );
}

/** What the document needs besides decisions: a review, or finishing. */
export function Standing({ data }: { data: Case }) {
  const path = { project: useProject().name, document: data.document };
  const finish = $api.useMutation("post", "/v1/projects/{project}/adjudication/{document}/finish", {
    onSettled: reload,
  });
  const failed = data.verdict?.passed === false;
  return (
    <>
      {Object.entries(data.notes).map(([owner, note]) => (
        <Alert key={owner} color="yellow" p="xs" role="note">
          <b>{owner}:</b> {note}
        </Alert>
      ))}
      {data.sampled && <Review data={data} />}
      {data.state === "review" && !data.sampled && (
        <Text size="sm">
          It passed the gate, and becomes gold once its round is closed and the sample reviewed.
        </Text>
      )}
      {data.state === "ready" && (
        <Group gap={6} justify="space-between">
          <Text size="sm">{failed ? "Correct its gold, then finish it." : "Nothing is open."}</Text>
          <KeyButton
            press="F"
            variant="filled"
            loading={finish.isPending}
            onClick={() => finish.mutate({ params: { path } })}
          >
            Finish gold
          </KeyButton>
        </Group>
      )}
      {data.state === "done" && (
        <Text size="sm" role="status">
          Its gold is finished.
        </Text>
      )}
    </>
  );
}

import { Button, Card, Checkbox, Group, Stack, Text, TextInput, Title } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { $api, api, body, type Documents } from "@/api/client";
import { refresh } from "@/api/queries";
import { useProject } from "@/app/project";
import { useUser } from "@/app/session";
import { confirm, JobProgress } from "@/components";
import { count } from "@/lib/format";
import { useHere } from "./common";
import { useResult } from "./transfer/jobs";

function Danger({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Card>
      <Stack gap="xs">
        <Title order={2}>{title}</Title>
        {children}
      </Stack>
    </Card>
  );
}

export function erasureSummary({ documents, projects, releases }: Documents["Erased"]) {
  if (!documents.length) return "No document matched, so nothing was erased.";
  const lost = releases.length ? ` These releases lost documents: ${releases.join(", ")}.` : "";
  return `Erased ${count(documents.length, "document")}. Retrain the models of ${projects.join(", ")}.${lost}`;
}

export function PatientErasure() {
  const params = useHere();
  const [typed, setTyped] = useInputState("");
  const [everywhere, setEverywhere] = useInputState(false);
  const patient = typed.trim();
  const erase = useMutation({
    mutationFn: () =>
      everywhere
        ? body(api.POST("/v1/erasures", { body: { patient } }))
        : body(api.POST("/v1/projects/{project}/erasures", { params, body: { patient } })),
  });
  const erased = useResult(erase.data);
  const ask = () =>
    confirm(
      `Erase patient ${patient}?`,
      "Their documents go for good, with their annotations, history and copies in releases.",
      "Erase for good",
      () => erase.mutate(),
    );
  return (
    <Danger title="Erase a patient">
      <Group align="flex-end">
        <TextInput
          flex={1}
          label="Patient id, as in the metadata"
          autoComplete="off"
          value={typed}
          onChange={setTyped}
        />
        <Button color="red" disabled={!patient} onClick={ask}>
          Erase patient
        </Button>
      </Group>
      {useUser().admin && (
        <Checkbox label="In every project" checked={everywhere} onChange={setEverywhere} />
      )}
      <JobProgress job={erase.data} onEnd={() => refresh("/search")} />
      {erased && (
        <Text size="sm" role="status">
          {erasureSummary(erased)}
        </Text>
      )}
    </Danger>
  );
}

export function EraseProject() {
  const { name } = useProject();
  const params = useHere();
  const [typed, setTyped] = useInputState("");
  const erase = $api.useMutation("delete", "/v1/projects/{project}");
  return (
    <Danger title="Erase this project">
      <Text size="sm">Its documents, annotations and models go for good. Its audit log stays.</Text>
      <Group align="flex-end">
        <TextInput
          flex={1}
          label={`Type ${name} to confirm`}
          autoComplete="off"
          value={typed}
          onChange={setTyped}
        />
        <Button color="red" disabled={typed !== name} onClick={() => erase.mutate({ params })}>
          Erase project
        </Button>
      </Group>
      {/* A new page drops the project's texts from memory. */}
      <JobProgress
        job={erase.data}
        onEnd={({ status }) => status === "done" && location.replace("/")}
      />
    </Danger>
  );
}

import { Button, Card, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { $api, api, type Ehr } from "@/api/client";
import { refresh } from "@/api/queries";
import { useProject } from "@/app/project";
import { Empty } from "@/components";
import { Paged, ReportLink } from "../parts";

const KINDS = {
  doubtful: "In doubt",
  person: "Settled by a person",
  unlinked: "With no procedure",
  patient: "Linked by patient and date",
  accession: "Linked by accession",
};
const ADDRESS = "/v1/projects/{project}/indicators/links/{pathology}";

function Report({ kind, report }: { kind: string; report: Ehr["Reported"] }) {
  const { date, patient, accession } = report;
  const known = [date, patient && `patient ${patient}`, accession && `accession ${accession}`];
  return (
    <Group gap="xs">
      <Text size="sm" w={90}>
        {kind}
      </Text>
      <ReportLink report={report} />
      <Text size="sm" c="dimmed">
        {known.filter(Boolean).join(" · ")}
      </Text>
    </Group>
  );
}

function LinkCard({ pathology, how, reason, procedures }: Ehr["Link"]) {
  const { name, role } = useProject();
  const params = { path: { project: name, pathology: pathology.document } };
  const onSuccess = () => refresh("/indicators");
  const decide = $api.useMutation("put", ADDRESS, { onSuccess });
  const undo = $api.useMutation("delete", ADDRESS, { onSuccess });
  const choice = (label: string, act: () => void, of = pathology.name) =>
    role !== "viewer" && (
      <Button size="compact-sm" variant="default" aria-label={`${label}: ${of}`} onClick={act}>
        {label}
      </Button>
    );
  const linkTo = (procedure: string | null) => () => decide.mutate({ params, body: { procedure } });
  return (
    <Card padding="sm">
      <Stack gap={6}>
        <Group justify="space-between">
          <Report kind="Pathology" report={pathology} />
          {how === "person"
            ? choice("Undo", () => undo.mutate({ params }))
            : how !== "unlinked" && choice("Belongs to none", linkTo(null))}
        </Group>
        {procedures.map((each) => (
          <Group key={each.document} justify="space-between">
            <Report kind="Colonoscopy" report={each} />
            {how === "doubtful" && choice("Link", linkTo(each.document), each.name)}
          </Group>
        ))}
        {reason && <Text size="sm">{reason}</Text>}
      </Stack>
    </Card>
  );
}

export function Links() {
  const path = { project: useProject().name };
  const [how, setHow] = useState<keyof typeof KINDS>("doubtful");
  return (
    <Stack gap="xs" maw={820}>
      <NativeSelect
        label="Pathology reports"
        w={260}
        value={how}
        onChange={({ target }) => setHow(target.value as typeof how)}
        data={Object.entries(KINDS).map(([value, label]) => ({ value, label }))}
      />
      <Paged
        queryKey={["/indicators/links", path, how]}
        read={(cursor) =>
          api.GET("/v1/projects/{project}/indicators/links", {
            params: { path, query: { how, cursor } },
          })
        }
        empty={<Empty title="None">There is nothing to do here. Choose another group above.</Empty>}
      >
        {(links) => links.map((each) => <LinkCard key={each.pathology.document} {...each} />)}
      </Paged>
    </Stack>
  );
}

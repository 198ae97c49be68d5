import { Button, Grid, Group, Stack } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState } from "react";
import { Link } from "react-router";
import { $api, type Documents } from "@/api/client";
import { refresh } from "@/api/queries";
import { projectPath, useProject } from "@/app/project";
import { ErrorNote, type Job, JobProgress } from "@/components";
import { useHere } from "../common";
import { Drop } from "./Drop";
import { BLANK, ImportOptions, toRequest } from "./ImportOptions";
import { Departures, Summary, TypeMapping } from "./ImportReport";
import { useResult } from "./jobs";
import { useUpload } from "./uploads";

export function Files() {
  const project = useProject().name;
  const params = useHere();
  const upload = useUpload();
  const form = useForm({
    initialValues: BLANK,
    validate: {
      owner: (owner, { kind }) => (kind === "gold" || owner.trim() ? null : "Say whose."),
    },
  });
  const job = $api.useMutation("post", "/v1/projects/{project}/imports", {
    meta: { inline: true },
  });
  const report = useResult(job.data);
  const preview = !!job.variables?.body.preview;
  const [running, setRunning] = useState(false);
  const [uses, setUses] = useState<Documents["TypeUse"][]>([]);

  function start(id: string, preview: boolean, values = form.getValues()) {
    if (form.validate().hasErrors) return;
    setRunning(true);
    const body = { ...toRequest(id, values), preview };
    job.mutate({ params, body }, { onError: () => setRunning(false) });
  }
  function take(files: File[]) {
    job.reset();
    setRunning(false);
    setUses([]);
    form.setFieldValue("types", {});
    upload.mutate(files, { onSuccess: (id) => start(id, true) });
  }
  function ended({ result }: Job) {
    setRunning(false);
    // A report names types as they would be stored, so only an unmapped one has the files' names.
    const mapped = Object.keys(job.variables?.body.options?.types ?? {}).length > 0;
    if (result && !mapped) setUses((result as Documents["ImportReport"]).types);
    if (!preview) void refresh("/v1/projects");
  }
  const stored = report && !preview;
  return (
    <Grid gap="xl">
      <Grid.Col span={{ base: 12, md: 8.5 }}>
        <Stack gap="sm">
          <Drop
            label="Drop files, a folder or an archive"
            hint="Text, PDF, Word, RTF, HTML, C-CDA, DICOM, HL7, FHIR, tables, or another tool’s corpus."
            multiple
            upload={upload}
            onDrop={take}
          />
          {upload.data && !stored && (
            <Group gap="xs">
              <Button disabled={running} onClick={() => start(upload.data, false)}>
                Import
              </Button>
              <Button variant="default" disabled={running} onClick={() => start(upload.data, true)}>
                Preview again
              </Button>
            </Group>
          )}
          {stored && (
            <div>
              <Button component={Link} to={projectPath(project, "documents")}>
                Go to the documents
              </Button>
            </div>
          )}
          <ErrorNote error={job.error} />
          <JobProgress job={job.data} onEnd={ended} />
          {report && <Summary report={report} preview={preview} />}
          {!stored && (
            <TypeMapping
              uses={uses}
              mapping={form.values.types}
              onChange={(types) => form.setFieldValue("types", types)}
            />
          )}
          {report && <Departures departures={report.departures} />}
        </Stack>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 3.5 }}>
        <ImportOptions form={form} />
      </Grid.Col>
    </Grid>
  );
}

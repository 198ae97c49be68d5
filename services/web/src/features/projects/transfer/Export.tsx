import { Alert, Button, List, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { $api, type Documents } from "@/api/client";
import { download } from "@/api/files";
import { useProject } from "@/app/project";
import { ErrorNote, JobProgress, PageHeader } from "@/components";
import { count } from "@/lib/format";
import { filled, namesOf, options, orElse, owners, STATUSES, useFormats, useHere } from "../common";
import { useResult } from "./jobs";

function Result({ report, format }: { report: Documents["ExportReport"]; format?: string }) {
  const project = useProject().name;
  const address = `/v1/projects/${encodeURIComponent(project)}/exports/${report.file}`;
  const save = useMutation({ mutationFn: () => download(address, `${project}-${format}.zip`) });
  const losses = Object.entries(report.losses);
  return (
    <Alert
      title={`${count(report.documents, "document")} exported`}
      color={losses[0] ? "yellow" : "teal"}
    >
      <Stack gap="xs" align="flex-start">
        <Text size="sm">
          Of these, {report.unannotated.toLocaleString()} with nothing in this layer and{" "}
          {report.unfinished.toLocaleString()} unfinished.{" "}
          {losses[0] ? "This format could not hold:" : "Nothing was lost."}
        </Text>
        {losses[0] && (
          <List size="sm">
            {losses.map(([what, number]) => (
              <List.Item key={what}>
                {what}: {number.toLocaleString()}
              </List.Item>
            ))}
          </List>
        )}
        <Button
          leftSection={<IconDownload size={16} />}
          loading={save.isPending}
          onClick={() => save.mutate()}
        >
          Download
        </Button>
      </Stack>
    </Alert>
  );
}

export default function Export() {
  const project = useProject();
  const params = useHere();
  const formats = useFormats().filter(({ writes }) => writes);
  const snapshots = $api.useQuery("get", "/v1/projects/{project}/snapshots", { params });
  const form = useForm({
    initialValues: { format: "jsonl", owner: "gold", snapshot: "", status: "", split: "" },
  });
  const job = $api.useMutation("post", "/v1/projects/{project}/exports", {
    meta: { inline: true },
  });
  const report = useResult(job.data);
  const start = form.onSubmit(({ status, split, ...what }) => {
    const documents = filled({ split, status: what.snapshot ? "" : status });
    job.mutate({ params, body: { ...filled(what), documents } as Documents["Export"] });
  });
  return (
    <form onSubmit={start}>
      <PageHeader
        title="Export"
        description="One layer of each document, with its text, in a zip archive. Goldnote JSON Lines holds everything; for any other format you are told what it could not hold."
      />
      <Stack maw={720}>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <NativeSelect
            label="Format"
            data={formats.map(({ name, title }) => ({ value: name, label: title }))}
            {...form.getInputProps("format")}
          />
          <NativeSelect label="Layer" data={owners(project)} {...form.getInputProps("owner")} />
          <NativeSelect
            label="Status"
            disabled={!!form.values.snapshot}
            data={orElse("Any", options(STATUSES))}
            {...form.getInputProps("status")}
          />
          <NativeSelect
            label="Split"
            data={orElse("Any", ["train", "dev", "test"])}
            {...form.getInputProps("split")}
          />
          <NativeSelect
            label="Release or closed round"
            data={orElse("None: as things are now", namesOf(snapshots.data?.items))}
            {...form.getInputProps("snapshot")}
          />
        </SimpleGrid>
        <div>
          <Button type="submit" loading={job.isPending}>
            Export
          </Button>
        </div>
        <ErrorNote error={job.error} />
        <JobProgress job={job.data} />
        {report && <Result report={report} format={job.variables?.body.format} />}
      </Stack>
    </form>
  );
}

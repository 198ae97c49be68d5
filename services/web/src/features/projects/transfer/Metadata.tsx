import { Alert, Autocomplete, Button, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { $api, type Documents } from "@/api/client";
import { refresh } from "@/api/queries";
import { ErrorNote, JobProgress } from "@/components";
import { count } from "@/lib/format";
import { filled, useHere } from "../common";
import { Drop } from "./Drop";
import { useResult } from "./jobs";
import { Notes } from "./Notes";
import { Reading } from "./Reading";
import { useUpload } from "./uploads";

export function Metadata() {
  const params = useHere();
  const upload = useUpload();
  const form = useForm({ initialValues: { column: "", field: "", date_order: "", encoding: "" } });
  const job = $api.useMutation("post", "/v1/projects/{project}/metadata", {
    meta: { inline: true },
  });
  const report = useResult(job.data);
  const apply = form.onSubmit((values) => {
    const body = { ...filled(values), upload: upload.data } as Documents["MetadataTable"];
    job.mutate({ params, body });
  });
  return (
    <form onSubmit={apply}>
      <Stack maw={860} gap="sm">
        <Drop
          label="Drop a metadata table"
          hint="CSV, TSV or Excel: a row for each document or patient, and a column for each field."
          upload={upload}
          onDrop={(files) => {
            job.reset();
            upload.mutate(files);
          }}
        />
        <SimpleGrid cols={{ base: 2, md: 4 }}>
          <TextInput
            label="Match the column"
            placeholder="name"
            {...form.getInputProps("column")}
          />
          <Autocomplete
            label="To the documents’"
            placeholder="name"
            data={["name", "patient", "accession"]}
            {...form.getInputProps("field")}
          />
          <Reading field={form.getInputProps} />
        </SimpleGrid>
        <div>
          <Button type="submit" disabled={!upload.data || !!report} loading={job.isPending}>
            Set metadata
          </Button>
        </div>
        <ErrorNote error={job.error} />
        <JobProgress job={job.data} onEnd={() => refresh("/search")} />
        {report && (
          <>
            <Alert
              title={`${count(report.updated, "document")} updated`}
              color={report.missed || report.problems.length ? "yellow" : "teal"}
            >
              {count(report.rows, "row")} read, of which {report.missed} matched no document.
            </Alert>
            <Notes lists={{ "Unmatched rows": report.unmatched }} />
            <Notes lists={{ Problems: report.problems }} />
          </>
        )}
      </Stack>
    </form>
  );
}

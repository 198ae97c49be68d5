import { Alert, Button, Checkbox, Modal, NumberInput, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState } from "react";
import { $api } from "@/api/client";
import { ErrorNote, type Job, JobProgress } from "@/components";
import { count } from "@/lib/format";
import { useModelProject } from "./project";

type Annotated = {
  documents: number;
  skipped: number;
  refused: number;
  problems: { document: string; cause: string }[];
};

function Result({ documents, skipped, refused, problems }: Annotated) {
  return (
    <>
      <Text role="status">
        Annotated {count(documents, "document")}.
        {skipped > 0 && ` This version had already done ${skipped.toLocaleString()}.`}
      </Text>
      {refused > 0 && (
        <Alert color="yellow" title={`${count(refused, "document")} left as before`}>
          {[...new Set(problems.map(({ cause }) => cause))].slice(0, 5).join(" ")}
        </Alert>
      )}
    </>
  );
}

export function AnnotateDialog({ onClose }: { onClose(): void }) {
  const { params } = useModelProject();
  const [ended, setEnded] = useState<Job>();
  const form = useForm({ initialValues: { least: "" as number | string, again: false } });
  const annotate = $api.useMutation("post", "/v1/projects/{project}/model/annotate", {
    meta: { inline: true },
    onMutate: () => setEnded(undefined),
  });
  return (
    <Modal opened onClose={onClose} title="Annotate the corpus">
      {ended?.status === "done" ? (
        <Stack>
          <Result {...(ended.result as Annotated)} />
          <Button onClick={onClose}>Done</Button>
        </Stack>
      ) : (
        <form
          onSubmit={form.onSubmit(({ least, again }) =>
            annotate.mutate({
              params,
              body: { again, min_confidence: least === "" ? null : Number(least) },
            }),
          )}
        >
          <Stack>
            <Text size="sm">
              Fills the “model” layer of every document, which you can search, export and score
              against gold. Nobody’s own layer changes.
            </Text>
            <NumberInput
              label="Least confidence"
              placeholder="The model’s own threshold"
              min={0}
              max={1}
              step={0.05}
              hideControls
              {...form.getInputProps("least")}
            />
            <Checkbox
              label="Redo documents that this version has annotated"
              {...form.getInputProps("again", { type: "checkbox" })}
            />
            <ErrorNote error={annotate.error} />
            <JobProgress job={annotate.data} onEnd={setEnded} />
            <Button type="submit" loading={annotate.isPending || (!!annotate.data && !ended)}>
              Annotate
            </Button>
          </Stack>
        </form>
      )}
    </Modal>
  );
}

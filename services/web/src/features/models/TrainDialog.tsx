import { Button, Checkbox, Modal, NativeSelect, Radio, Stack, Text } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useState } from "react";
import { $api, type Suggest } from "@/api/client";
import { refresh } from "@/api/queries";
import { ErrorNote, type Job, JobProgress } from "@/components";
import { score } from "@/lib/format";
import { useModelProject } from "./project";

function outcome({ number, serving, note, held_out }: Suggest["ModelVersion"]) {
  const scored = held_out ? ` Its held-out F1 is ${score(held_out.overall)}.` : "";
  return `Version ${number} ${serving ? "serves." : `does not serve. ${note}`}${scored}`;
}

export function TrainDialog({ onClose }: { onClose(): void }) {
  const { params } = useModelProject();
  const [ended, setEnded] = useState<Job>();
  const form = useForm({ initialValues: { kind: "quick", release: "", force: false } });
  const snapshots = $api.useQuery("get", "/v1/projects/{project}/snapshots", { params });
  const releases = (snapshots.data?.items ?? []).filter(({ kind }) => kind === "release");
  const train = $api.useMutation("post", "/v1/projects/{project}/model/train", {
    meta: { inline: true },
    onMutate: () => setEnded(undefined),
    onSuccess: () => refresh("/model"),
  });
  return (
    <Modal opened onClose={onClose} title="Train a model">
      {ended?.status === "done" ? (
        <Stack>
          <Text role="status">{outcome(ended.result!.model as Suggest["ModelVersion"])}</Text>
          <Button onClick={onClose}>Done</Button>
        </Stack>
      ) : (
        <form
          onSubmit={form.onSubmit(({ kind, release, force }) =>
            train.mutate({
              params,
              body: { full: kind === "full", release: release || null, force },
            }),
          )}
        >
          <Stack>
            <Radio.Group label="How" {...form.getInputProps("kind")}>
              <Radio mt="xs" value="quick" label="Quick" description="As in the background." />
              <Radio
                mt="xs"
                value="full"
                label="Full"
                description="Tunes the encoder too, which takes much longer without a GPU."
              />
            </Radio.Group>
            <NativeSelect
              label="Learn from"
              data={[
                { value: "", label: "Today’s annotations" },
                ...releases.map(({ name }) => ({ value: name, label: `Release ${name}` })),
              ]}
              {...form.getInputProps("release")}
            />
            <Checkbox
              label="Serve it even if it scores worse"
              {...form.getInputProps("force", { type: "checkbox" })}
            />
            <ErrorNote error={train.error} />
            <JobProgress
              job={train.data}
              onEnd={(job) => refresh("/model").then(() => setEnded(job))}
            />
            <Button type="submit" loading={train.isPending || (!!train.data && !ended)}>
              Start training
            </Button>
          </Stack>
        </form>
      )}
    </Modal>
  );
}

import { Button, MultiSelect, NumberInput, Stack } from "@mantine/core";
import { useForm } from "@mantine/form";
import { $api, type Ehr } from "@/api/client";
import { refresh } from "@/api/queries";
import { useProject, useProjects } from "@/app/project";
import { ErrorNote } from "@/components";

export function Settings({ now, onDone }: { now: Ehr["IndicatorSettings"]; onDone: () => void }) {
  const project = useProject().name;
  const others = useProjects().data?.filter(({ name }) => name !== project) ?? [];
  const form = useForm({ initialValues: now });
  const save = $api.useMutation("put", "/v1/projects/{project}/indicators/settings", {
    meta: { inline: true },
    onSuccess: () => {
      void refresh("/indicators");
      onDone();
    },
  });
  return (
    <form onSubmit={form.onSubmit((body) => save.mutate({ params: { path: { project } }, body }))}>
      <Stack>
        <MultiSelect
          label="Pathology projects"
          description="Started from the colon-pathology pack"
          searchable
          placeholder="Choose"
          data={others.map(({ name }) => name)}
          {...form.getInputProps("pathology")}
        />
        <NumberInput
          label="Window in days"
          description="With no shared accession, pathology this soon after a patient's colonoscopy is linked to it"
          min={0}
          max={3650}
          required
          hideControls
          allowDecimal={false}
          {...form.getInputProps("window_days")}
        />
        <ErrorNote error={save.error} />
        <Button type="submit" loading={save.isPending}>
          Save
        </Button>
      </Stack>
    </form>
  );
}

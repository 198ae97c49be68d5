import { Button, Checkbox, Group, Stack, Switch, Textarea, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useNavigate } from "react-router";
import { $api } from "@/api/client";
import { notifyDone, refresh } from "@/api/queries";
import { projectPath, useProject, useSchema } from "@/app/project";
import { ErrorNote, PageHeader } from "@/components";
import { namesOf, useHere } from "./common";
import { EraseProject, PatientErasure } from "./Erasure";

export default function Settings() {
  const { name, description, settings } = useProject();
  const params = useHere();
  const navigate = useNavigate();
  const sections = namesOf(useSchema().data?.sections);
  const form = useForm({ initialValues: { name, description, settings } });
  const save = $api.useMutation("patch", "/v1/projects/{project}", {
    meta: { inline: true },
    onSuccess: async (project) => {
      await navigate(projectPath(project.name, "settings"), { replace: true });
      notifyDone("Settings saved.");
      void refresh("/v1/projects");
    },
  });
  return (
    <>
      <PageHeader title="Settings" />
      <Stack maw={680} gap="lg">
        <form onSubmit={form.onSubmit((body) => save.mutate({ params, body }))}>
          <Stack gap="sm">
            <TextInput
              label="Name"
              description="Scripts that use the old name stop working."
              required
              {...form.getInputProps("name")}
            />
            <Textarea label="Description" {...form.getInputProps("description")} />
            <Switch
              label="Show suggestions to annotators"
              {...form.getInputProps("settings.suggestions", { type: "checkbox" })}
            />
            {sections.length > 0 && (
              <Checkbox.Group
                label="Annotate only these sections"
                description="With none ticked, the whole document."
                {...form.getInputProps("settings.sections")}
              >
                <Group mt={6}>
                  {sections.map((section) => (
                    <Checkbox key={section} value={section} label={section} />
                  ))}
                </Group>
              </Checkbox.Group>
            )}
            <ErrorNote error={save.error} />
            <div>
              <Button type="submit" loading={save.isPending}>
                Save settings
              </Button>
            </div>
          </Stack>
        </form>
        <PatientErasure />
        <EraseProject />
      </Stack>
    </>
  );
}

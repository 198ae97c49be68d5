import { Button, Checkbox, Group, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useNavigate } from "react-router";
import { $api, type Ontology } from "@/api/client";
import { notifyDone, refresh } from "@/api/queries";
import { confirm } from "@/components";
import { useLicence } from "./Licence";

export function Settings({ ontology }: { ontology: Ontology["Ontology"] }) {
  const { name, description, url, licence } = ontology;
  const params = { path: { name } };
  const navigate = useNavigate();
  const configured = useLicence().data?.configured;
  const form = useForm({ initialValues: { description, url, licensed: !!licence } });
  const change = $api.useMutation("patch", "/v1/ontologies/{name}", {
    onSuccess: () => refresh("/ontologies").then(() => notifyDone("Saved.")),
  });
  const remove = $api.useMutation("delete", "/v1/ontologies/{name}", {
    onSuccess: () => navigate("..", { relative: "path" }),
  });
  return (
    <form
      onSubmit={form.onSubmit(({ licensed, ...body }) =>
        change.mutate({ params, body: { ...body, licence: licensed ? "umls" : null } }),
      )}
    >
      <Stack maw={560}>
        <TextInput label="Description" {...form.getInputProps("description")} />
        <TextInput
          label="FHIR system"
          description="The URL that names its codes in FHIR."
          {...form.getInputProps("url")}
        />
        {(configured || licence) && (
          <Checkbox
            label="Only for people with a UMLS licence"
            {...form.getInputProps("licensed", { type: "checkbox" })}
          />
        )}
        <Group justify="space-between">
          <Button type="submit" loading={change.isPending}>
            Save
          </Button>
          <Button
            variant="subtle"
            color="red"
            onClick={() =>
              confirm(
                `Delete ${name}?`,
                "Every version goes, for every project. Annotations keep their codes.",
                "Delete",
                () => remove.mutate({ params }),
              )
            }
          >
            Delete this ontology
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

import { Button, FileInput, Radio, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { $api, api, body } from "@/api/client";
import { refresh } from "@/api/queries";
import { projectPath } from "@/app/project";
import { ErrorNote, PageHeader } from "@/components";
import { readSchema } from "./schema/files";

const STARTS = [
  { name: ":nothing", title: "Nothing", description: "Draw up the schema in the editor." },
  {
    name: ":schema",
    title: "A schema file",
    description: "A brat or Markup configuration, or a Goldnote schema.",
  },
  { name: ":pack", title: "A pack of your own", description: "The files in a pack’s folder." },
];
const BLANK = {
  name: "",
  description: "",
  start: ":nothing",
  schema: null as File | null,
  pack: [] as File[],
};

async function create({ start, schema, pack, ...about }: typeof BLANK) {
  if (start === ":nothing" || start === ":schema") {
    const definition = start === ":schema" ? await readSchema(schema!) : {};
    return body(api.POST("/v1/projects", { body: { ...about, definition } }));
  }
  const files = await Promise.all(pack.map(async (file) => [file.name, await file.text()]));
  const chosen = start === ":pack" ? { files: Object.fromEntries(files) } : start;
  return body(api.POST("/v1/packs/projects", { body: { ...about, pack: chosen } }));
}

export default function NewProject() {
  const navigate = useNavigate();
  const packs = $api.useQuery("get", "/v1/packs", {}, { retry: false });
  const form = useForm({
    initialValues: BLANK,
    validate: {
      schema: (file, { start }) => (start === ":schema" && !file ? "Choose a file." : null),
      pack: (files, { start }) => (start === ":pack" && !files.length ? "Choose files." : null),
    },
  });
  const creation = useMutation({
    mutationFn: create,
    meta: { inline: true },
    onSuccess: ({ name }, { start }) => {
      void refresh("/v1/projects");
      void navigate(projectPath(name, start === ":nothing" ? "schema" : "import"));
    },
  });
  const submit = form.onSubmit((values) =>
    creation.mutate({ ...values, name: values.name.trim() }),
  );
  return (
    <form onSubmit={submit}>
      <PageHeader title="New project" />
      <Stack maw={960}>
        <SimpleGrid cols={{ base: 1, md: 2 }}>
          <TextInput label="Name" required autoFocus {...form.getInputProps("name")} />
          <TextInput label="Description" {...form.getInputProps("description")} />
        </SimpleGrid>
        <Radio.Group
          label="Start from"
          description="A pack brings a schema, guidelines, and suggestions from the first document."
          {...form.getInputProps("start")}
        >
          <SimpleGrid cols={{ base: 1, md: 3 }} mt="sm">
            {[...STARTS, ...(packs.data?.items ?? [])].map(({ name, title, description }) => (
              <Radio key={name} value={name} label={title} description={description} />
            ))}
          </SimpleGrid>
        </Radio.Group>
        {packs.error && (
          <Text size="sm" c="dimmed">
            Packs cannot be listed while the suggestion service is down.
          </Text>
        )}
        {form.values.start === ":schema" && (
          <FileInput
            label="Schema file"
            placeholder="annotation.conf"
            {...form.getInputProps("schema")}
          />
        )}
        {form.values.start === ":pack" && (
          <FileInput
            label="Pack files"
            placeholder="pack.yaml, schema.yaml and the rest"
            multiple
            {...form.getInputProps("pack")}
          />
        )}
        <ErrorNote error={creation.error} />
        <div>
          <Button type="submit" loading={creation.isPending}>
            Create project
          </Button>
        </div>
      </Stack>
    </form>
  );
}

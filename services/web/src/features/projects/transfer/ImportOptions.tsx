import {
  Autocomplete,
  Checkbox,
  Fieldset,
  NativeSelect,
  Stack,
  TagsInput,
  TextInput,
} from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import type { Documents } from "@/api/client";
import { useProject } from "@/app/project";
import { filled, options, orElse, useFormats } from "../common";
import { Reading } from "./Reading";

type Request = Documents["Import"];
const KINDS = { gold: "Gold", person: "A person’s layer", system: "A system’s output" };

export const BLANK = {
  kind: "gold" as keyof typeof KINDS,
  owner: "",
  finish_empty: false,
  supersede: false,
  types: {} as Record<string, string>,
  options: {
    format: "",
    encoding: "",
    date_order: "",
    name_column: "",
    text_columns: [] as string[],
  },
};

export function toRequest(upload: string, { types, ...values }: typeof BLANK): Request {
  return {
    ...values,
    uploads: [upload],
    owner: values.kind === "gold" ? "gold" : values.owner.trim(),
    options: { ...filled(values.options), types: filled(types) } as Request["options"],
  };
}

export function ImportOptions({ form }: { form: UseFormReturnType<typeof BLANK> }) {
  const { members, systems } = useProject();
  const formats = useFormats().map(({ name, title }) => ({ value: name, label: title }));
  const field = (name: string) => form.getInputProps(`options.${name}`);
  const person = form.values.kind === "person";
  return (
    <Stack gap="xs">
      <NativeSelect
        label="Annotations go to"
        data={options(KINDS)}
        {...form.getInputProps("kind")}
      />
      {form.values.kind !== "gold" && (
        <Autocomplete
          label={person ? "Username" : "System’s name"}
          required
          data={person ? members.map(({ user }) => user) : systems}
          {...form.getInputProps("owner")}
        />
      )}
      <Checkbox
        label="Texts with no annotations are finished"
        {...form.getInputProps("finish_empty", { type: "checkbox" })}
      />
      <Checkbox
        label="A changed text corrects the document of the same name"
        {...form.getInputProps("supersede", { type: "checkbox" })}
      />
      <NativeSelect label="Format" data={orElse("Each file’s own", formats)} {...field("format")} />
      <Reading field={field} />
      <Fieldset legend="Tables of notes" p="sm" pt={4}>
        <TagsInput label="Text columns" placeholder="text" {...field("text_columns")} />
        <TextInput label="Name column" placeholder="id" mt={4} {...field("name_column")} />
      </Fieldset>
    </Stack>
  );
}

import {
  Checkbox,
  Fieldset,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  TextInput,
} from "@mantine/core";
import type { UseFormReturnType } from "@mantine/form";
import { useProject, useSchema } from "@/app/project";
import { namesOf, options, orElse, owners } from "../common";
import { Rows } from "../Rows";
import { FIELDS, Pairs } from "./Pairs";
import { ANY_ENTITY, type EntityForm, type SearchForm } from "./search";

interface EntityProps {
  entity: EntityForm;
  onChange: (entity: EntityForm) => void;
}

function EntityFields({ entity, onChange }: EntityProps) {
  const types = useSchema().data?.entities ?? [];
  const own = types.find(({ name }) => name === entity.type)?.attributes;
  const field = (name: "type" | "text" | "concept") => ({
    value: entity[name],
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ ...entity, [name]: target.value }),
  });
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <NativeSelect
          aria-label="Entity type"
          flex="1 1 auto"
          data={orElse("Any entity", namesOf(types))}
          {...field("type")}
        />
        <TextInput
          aria-label="Entity reads"
          placeholder="Its words"
          flex="1 1 8rem"
          {...field("text")}
        />
        <TextInput
          aria-label="Concept code"
          placeholder="Concept code"
          flex="1 1 8rem"
          {...field("concept")}
        />
      </Group>
      <Pairs
        noun="attribute"
        known={own?.length ? own : types.flatMap(({ attributes = [] }) => attributes)}
        value={entity.attributes}
        onChange={(attributes) => onChange({ ...entity, attributes })}
      />
    </Stack>
  );
}

export function Filters({ form }: { form: UseFormReturnType<SearchForm> }) {
  const project = useProject();
  const schema = useSchema().data;
  const { entity, relations } = form.values;
  const states = {
    active: "Current",
    superseded: "Superseded",
    ...(project.role === "manager" && { withdrawn: "Withdrawn" }),
  };
  return (
    <SimpleGrid cols={{ base: 1, lg: 2 }} mb="md">
      <Fieldset legend="Documents">
        <Stack gap="xs">
          <SimpleGrid minColWidth="9.5rem" spacing="xs" verticalSpacing={4}>
            <TextInput label="Name starts with" {...form.getInputProps("name")} />
            <TextInput label="Dated from" type="date" {...form.getInputProps("date_from")} />
            <TextInput label="Dated to" type="date" {...form.getInputProps("date_to")} />
            <NativeSelect
              label="Assigned to"
              data={orElse("Any", [{ value: "me", label: "Me, unfinished" }])}
              {...form.getInputProps("queue")}
            />
            <NativeSelect
              label="Split"
              data={orElse("Any", ["train", "dev", "test"])}
              {...form.getInputProps("split")}
            />
            <NativeSelect label="State" data={options(states)} {...form.getInputProps("state")} />
          </SimpleGrid>
          <Checkbox label="Newest first" {...form.getInputProps("reverse", { type: "checkbox" })} />
          <Pairs noun="metadata field" known={FIELDS} {...form.getInputProps("metadata")} />
        </Stack>
      </Fieldset>
      <Fieldset legend="Annotations">
        <Stack gap="xs">
          <Group>
            <NativeSelect
              aria-label="Layer"
              data={orElse("In any layer", owners(project))}
              {...form.getInputProps("owner")}
            />
            <Checkbox
              label="Flagged for the adjudicator"
              {...form.getInputProps("flagged", { type: "checkbox" })}
            />
          </Group>
          <EntityFields entity={entity} onChange={(next) => form.setFieldValue("entity", next)} />
          <Rows
            noun="relation"
            rows={relations}
            blank={{ type: "", target: ANY_ENTITY }}
            onChange={(rows) => form.setFieldValue("relations", rows)}
          >
            {({ type, target }, change) => (
              <Stack gap="xs" flex={1} pl="sm" style={{ borderLeft: "2px solid var(--line)" }}>
                <NativeSelect
                  aria-label="Relation type"
                  data={orElse("Any relation to", namesOf(schema?.relations))}
                  value={type}
                  onChange={(event) => change({ type: event.target.value })}
                />
                <EntityFields entity={target} onChange={(next) => change({ target: next })} />
              </Stack>
            )}
          </Rows>
          {!!schema?.labels?.length && (
            <Pairs noun="document label" known={schema.labels} {...form.getInputProps("labels")} />
          )}
        </Stack>
      </Fieldset>
    </SimpleGrid>
  );
}

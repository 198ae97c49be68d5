import {
  Autocomplete,
  Checkbox,
  Group,
  MultiSelect,
  NativeSelect,
  Text,
  TextInput,
  Title,
} from "@mantine/core";
import { $api } from "@/api/client";
import type { Schema } from "@/app/project";
import { namesOf, orElse } from "../common";
import { Rows } from "../Rows";
import { Attributes } from "./Attributes";
import { type AnyType, type Group as TypeGroup, inherited, possibleParents } from "./hierarchy";

interface Props {
  schema: Schema;
  type: AnyType;
  /** It has annotations, perhaps, so it moves only after a preview. */
  saved: boolean;
  change: (part: Partial<AnyType>) => void;
}

function flag({ type, change }: Props, name: "abstract" | "event" | "symmetric") {
  return { checked: !!type[name], onChange: () => change({ [name]: !type[name] }) };
}

function EntityFields(props: Props) {
  const { schema, type, saved, change } = props;
  const ontologies = $api.useQuery("get", "/v1/ontologies", {}, { retry: false }).data?.items;
  const { binding } = type;
  return (
    <>
      <Group grow>
        {saved ? (
          <TextInput label="Below" readOnly variant="filled" value={type.parent ?? "Nothing"} />
        ) : (
          <NativeSelect
            label="Below"
            data={orElse("Nothing", namesOf(possibleParents(schema.entities!, type.name)))}
            value={type.parent ?? ""}
            onChange={({ target }) => change({ parent: target.value || null })}
          />
        )}
        <Autocomplete
          label="Concepts from"
          placeholder="An ontology’s name"
          data={namesOf(ontologies)}
          value={binding?.ontology ?? ""}
          onChange={(ontology) => change({ binding: ontology ? { ...binding, ontology } : null })}
        />
        <TextInput
          label="Only below the code"
          disabled={!binding}
          value={binding?.root ?? ""}
          onChange={({ target }) =>
            change({ binding: { ...binding!, root: target.value || null } })
          }
        />
      </Group>
      <Group>
        <Checkbox label="Only groups other types" {...flag(props, "abstract")} />
        <Checkbox label="An event, whose relations are its roles" {...flag(props, "event")} />
      </Group>
    </>
  );
}

function RelationFields(props: Props) {
  const { schema, type, change } = props;
  const side = (label: string, value: string[] = []) => ({
    "aria-label": label,
    placeholder: value.length ? undefined : `${label} any type`,
    data: [...new Set([...namesOf(schema.entities), ...value])],
    searchable: true,
    flex: 1,
    value,
  });
  return (
    <>
      <Checkbox label="Means the same in both directions" {...flag(props, "symmetric")} />
      <Title order={3}>Allowed ends</Title>
      {!type.ends?.length && <Text size="sm">It may join any two entities.</Text>}
      <Rows
        noun="pair of ends"
        rows={type.ends ?? []}
        blank={{}}
        onChange={(ends) => change({ ends })}
      >
        {(ends, set) => (
          <>
            <MultiSelect {...side("From", ends.sources)} onChange={(sources) => set({ sources })} />
            <Text mt={5} aria-hidden>
              →
            </Text>
            <MultiSelect {...side("To", ends.targets)} onChange={(targets) => set({ targets })} />
          </>
        )}
      </Rows>
    </>
  );
}

export function TypeForm({ group, ...props }: Props & { group: TypeGroup }) {
  const { schema, type, change } = props;
  const above = namesOf(inherited(schema.entities ?? [], type));
  return (
    <>
      <TextInput
        label="Description"
        value={type.description ?? ""}
        onChange={({ target }) => change({ description: target.value })}
      />
      {group === "entities" && <EntityFields {...props} />}
      {group === "relations" && <RelationFields {...props} />}
      {group !== "sections" && (
        <>
          <Title order={3}>Attributes</Title>
          {above.length > 0 && <Text size="sm">It inherits {above.join(", ")}.</Text>}
          <Attributes
            noun="attribute"
            attributes={type.attributes}
            onChange={(attributes) => change({ attributes })}
          />
        </>
      )}
    </>
  );
}

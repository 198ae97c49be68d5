import {
  Accordion,
  Button,
  Checkbox,
  Group,
  NativeSelect,
  NumberInput,
  Stack,
  TagsInput,
  Text,
  Textarea,
  TextInput,
} from "@mantine/core";
import { useState } from "react";
import { $api } from "@/api/client";
import { type ListDraft, listDraft } from "./draft";

const BOUNDS = { low: "From", high: "To", step: "Step" } as const;

interface Editing {
  list: ListDraft;
  change: (fields: Partial<ListDraft>) => void;
}

function Subset({ list: { subset }, change }: Editing) {
  const ontologies = $api.useQuery("get", "/v1/ontologies").data?.items ?? [];
  const names = new Set([
    ...ontologies.map(({ name }) => name),
    ...(subset ? [subset.ontology] : []),
  ]);
  const chosen = ontologies.find(({ name }) => name === subset?.ontology)?.serving;
  return (
    <>
      <Group grow>
        <NativeSelect
          label="Also the terms of"
          data={[{ value: "", label: "No ontology" }, ...names]}
          value={subset?.ontology ?? ""}
          onChange={({ target }) =>
            change({ subset: target.value ? { ontology: target.value } : null })
          }
        />
        {subset && (
          <TextInput
            label="Below the code"
            placeholder="All of it"
            value={subset.root ?? ""}
            onChange={({ target }) => change({ subset: { ...subset, root: target.value || null } })}
          />
        )}
      </Group>
      {subset && !!chosen?.semantic_types.length && (
        <TagsInput
          label="Of these semantic types"
          splitChars={[]}
          data={chosen.semantic_types}
          value={subset.semantic_types ?? []}
          onChange={(semantic_types) => change({ subset: { ...subset, semantic_types } })}
        />
      )}
    </>
  );
}

function Numbers({ list: { range }, change }: Editing) {
  return (
    <>
      <Checkbox
        label="Also numbers"
        checked={!!range}
        onChange={({ target }) =>
          change({ range: target.checked ? { low: 1, high: 10, step: 1 } : null })
        }
      />
      {range && (
        <Group grow>
          {(["low", "high", "step"] as const).map((key) => (
            <NumberInput
              key={key}
              label={BOUNDS[key]}
              hideControls
              defaultValue={range[key] ?? 1}
              onChange={(value) => change({ range: { ...range, [key]: Number(value) } })}
            />
          ))}
        </Group>
      )}
    </>
  );
}

interface Props {
  lists: ListDraft[];
  /** With these, each list holds the terms of an entity type. */
  types?: string[];
  onChange: (lists: ListDraft[]) => void;
}

export function Lists({ lists, types, onChange }: Props) {
  const [open, setOpen] = useState<string | null>(lists[0]?.name ?? null);
  const [typed, setTyped] = useState("");
  const unused = (name: string) => !lists.some((list) => list.name === name);
  const free = types?.filter(unused);
  const name = free ? (free.includes(typed) ? typed : (free[0] ?? "")) : typed.trim();
  const naming = {
    flex: 1,
    onChange: ({ target }: { target: { value: string } }) => setTyped(target.value),
  };

  function panel(list: ListDraft) {
    const change = (fields: Partial<ListDraft>) =>
      onChange(lists.map((old) => (old === list ? { ...list, ...fields } : old)));
    return (
      <Stack gap="xs">
        <Textarea
          label={`Items of ${list.name}`}
          description={
            <>
              One a line.{" "}
              {!types && (
                <>
                  <code>{"twice a day => 2"}</code> gives an attribute the value 2.
                </>
              )}
            </>
          }
          rows={6}
          resize="vertical"
          spellCheck={false}
          value={list.lines}
          onChange={({ target }) => change({ lines: target.value })}
        />
        <Subset {...{ list, change }} />
        {!types && <Numbers {...{ list, change }} />}
        <Button
          variant="subtle"
          color="red"
          size="compact-sm"
          ml="auto"
          onClick={() => onChange(lists.filter((old) => old !== list))}
        >
          Remove this list
        </Button>
      </Stack>
    );
  }

  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {types
          ? "A type’s terms are suggested wherever they occur, with no sentence needed."
          : "A word list fills the slots that have its name, such as {drug}."}
      </Text>
      {lists.length > 0 && (
        <Accordion variant="contained" value={open} onChange={setOpen}>
          {lists.map((list) => (
            <Accordion.Item key={list.name} value={list.name}>
              <Accordion.Control>{list.name}</Accordion.Control>
              <Accordion.Panel>{open === list.name && panel(list)}</Accordion.Panel>
            </Accordion.Item>
          ))}
        </Accordion>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onChange([...lists, listDraft(name)]);
          setOpen(name);
          setTyped("");
        }}
      >
        <Group align="flex-end">
          {free ? (
            <NativeSelect label="Type" data={free} value={name} {...naming} />
          ) : (
            <TextInput label="Name of a new list" value={typed} {...naming} />
          )}
          <Button type="submit" variant="default" disabled={!name || !unused(name)}>
            {types ? "Add terms" : "Add the list"}
          </Button>
        </Group>
      </form>
    </Stack>
  );
}

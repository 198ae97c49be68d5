import {
  Anchor,
  Button,
  Group,
  NativeSelect,
  Stack,
  TagsInput,
  Text,
  TextInput,
} from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import { $api, type Documents } from "@/api/client";
import { notifyDone, refresh } from "@/api/queries";
import { useProject, workspacePath } from "@/app/project";
import { ErrorNote } from "@/components";
import { count } from "@/lib/format";
import { namesOf, orElse, useHere } from "../common";
import { Differences } from "../Differences";
import { type AnyType, type Group as TypeGroup, possibleParents } from "./hierarchy";

export type Action = Documents["TypeChange"]["action"];
export const ACTIONS = { rename: "Rename", merge: "Merge", split: "Split", move: "Move" };
const EFFECTS = {
  rename: "They follow the new name, as do models and scores.",
  merge: "They take the other type, and the two cannot be told apart again.",
  split: "They keep this type until someone gives each its new one.",
  move: "They keep their type, which inherits other attributes and relations.",
};
const LISTED = 20;

function Preview({ report, action }: { report: Documents["TypeChangeReport"]; action: Action }) {
  const project = useProject().name;
  const { annotations, documents, revisit } = report;
  return (
    <Stack gap="xs" role="status">
      <Differences items={report.differences} />
      <Text size="sm">
        {annotations
          ? `${count(annotations, "annotation")} in ${count(documents, "document")}. ${EFFECTS[action]}`
          : "No annotation has this type."}
      </Text>
      {revisit.length > 0 && (
        <Group gap="xs" fz="sm">
          Look again at:
          {revisit.slice(0, LISTED).map(({ id, name }) => (
            <Anchor
              key={id}
              component={Link}
              to={workspacePath(project, id)}
              size="sm"
              underline="always"
            >
              {name}
            </Anchor>
          ))}
          {documents > LISTED && `and ${documents - LISTED} more. Filter by type to find them.`}
        </Group>
      )}
    </Stack>
  );
}

interface Props {
  action: Action;
  group: TypeGroup;
  type: string;
  types: AnyType[];
  /** Takes the name that the type now has. */
  onDone: (name: string) => void;
}

export function Restructure({ action, group, type, types, onDone }: Props) {
  const params = useHere();
  const [to, setTo] = useState<string[]>([]);
  const change = $api.useMutation("post", "/v1/projects/{project}/type-changes", {
    meta: { inline: true },
    onSuccess: async ({ version }) => {
      if (version === null) return;
      await refresh("/v1/projects");
      notifyDone(`Saved as version ${version}.`);
      onDone(action === "rename" || action === "merge" ? to[0].trim() : type);
    },
  });
  const choose = (names: string[]) => {
    setTo(names.filter(Boolean));
    change.reset();
  };
  const one = {
    value: to[0] ?? "",
    onChange: ({ target }: { target: { value: string } }) => choose([target.value]),
    "data-autofocus": true,
  };
  const others = namesOf(types).filter((name) => name !== type);
  const parents = namesOf(possibleParents(types, type));
  const fields = {
    rename: <TextInput label="New name" required {...one} />,
    merge: <NativeSelect label="Into" required data={orElse("Choose a type", others)} {...one} />,
    move: <NativeSelect label="Below" data={orElse("Nothing", parents)} {...one} />,
    split: (
      <TagsInput
        label="Into these types"
        description="Type each name, then Enter."
        data-autofocus
        value={to}
        onChange={choose}
      />
    ),
  };
  const body = { action, group, type, to: to.map((name) => name.trim()), preview: !change.data };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate({ params, body });
      }}
    >
      <Stack>
        {fields[action]}
        <ErrorNote error={change.error} />
        {change.data && <Preview report={change.data} action={action} />}
        <Button type="submit" loading={change.isPending}>
          {change.data ? ACTIONS[action] : "Preview"}
        </Button>
      </Stack>
    </form>
  );
}

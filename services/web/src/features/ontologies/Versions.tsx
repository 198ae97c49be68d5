import { Badge, Button, Group, Table, Text } from "@mantine/core";
import { $api, type Ontology } from "@/api/client";
import { refresh } from "@/api/queries";
import { confirm, Loaded } from "@/components";
import { when } from "@/lib/format";

export function Versions({ ontology }: { ontology: Ontology["Ontology"] }) {
  const { name, serving, editable } = ontology;
  const params = { path: { name } };
  const versions = $api.useQuery("get", "/v1/ontologies/{name}/versions", { params });
  const changed = { onSuccess: () => refresh() };
  const change = $api.useMutation("patch", "/v1/ontologies/{name}", changed);
  const remove = $api.useMutation("delete", "/v1/ontologies/{name}/versions/{version}", changed);

  const actions = (version: string) => (
    <Group gap={4} wrap="nowrap">
      <Button
        size="compact-sm"
        variant="subtle"
        aria-label={`Serve version ${version}`}
        onClick={() => change.mutate({ params, body: { version } })}
      >
        Serve
      </Button>
      <Button
        size="compact-sm"
        variant="subtle"
        color="red"
        aria-label={`Delete version ${version}`}
        onClick={() =>
          confirm(
            `Delete version ${version}?`,
            "Annotations keep their codes. A model that was trained with this version needs training again.",
            "Delete",
            () => remove.mutate({ params: { path: { name, version } } }),
          )
        }
      >
        Delete
      </Button>
    </Group>
  );
  const row = ({ version, status, ...rest }: Ontology["OntologyVersion"]) => [
    version,
    <>
      {[rest.file, rest.release].filter(Boolean).join(" · ")}
      <Text size="xs" c="dimmed" style={{ whiteSpace: "pre-wrap" }}>
        {rest.warnings.join("\n")}
      </Text>
    </>,
    ...[rest.concepts, rest.terms, rest.obsolete].map((number) => number.toLocaleString()),
    when(rest.created),
    version === serving?.version ? (
      <Badge color="teal">Serving</Badge>
    ) : status === "ready" ? (
      editable && actions(version)
    ) : (
      <Badge>Loading</Badge>
    ),
  ];
  const head = ["Version", "File", "Concepts", "Terms", "Obsolete", "Loaded", "Status"];
  return (
    <Loaded query={versions}>
      {({ items }) => <Table aria-label="Versions" data={{ head, body: items.map(row) }} />}
    </Loaded>
  );
}

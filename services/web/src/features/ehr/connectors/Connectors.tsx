import {
  Alert,
  Anchor,
  Badge,
  Button,
  Card,
  Code,
  Group,
  Modal,
  Stack,
  Text,
  Title,
} from "@mantine/core";
import { IconPlugConnected, IconPlus } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { $api, BACKGROUND, type Ehr } from "@/api/client";
import { saveFile } from "@/api/files";
import { refresh } from "@/api/queries";
import { useProjects } from "@/app/project";
import { confirm, Empty, JobProgress, Loaded, PageHeader } from "@/components";
import { count, when } from "@/lib/format";
import { Action, Status } from "../parts";
import { ConnectorForm } from "./ConnectorForm";

type Connector = Ehr["Connector"];
const changed = () => refresh("/connectors");

function Checks({ test }: { test: Ehr["ConnectionTest"] }) {
  return (
    <Alert color={test.ok ? "teal" : "red"} title={test.ok ? "It works" : "It does not work"}>
      {test.checks.map(({ name, ok, detail }) => (
        <div key={name}>
          <strong>
            {name}
            {!ok && " failed"}:
          </strong>{" "}
          {detail}
        </div>
      ))}
    </Alert>
  );
}

function LastPull({ pulled }: { pulled: Ehr["Pulled"] }) {
  const total = Object.values(pulled.messages).reduce((sum, each) => sum + each, 0);
  return (
    <Text size="sm" c={pulled.error ? "red" : undefined}>
      Last pull, {when(pulled.at)}: {count(total, "new message")}. {pulled.error}{" "}
      {pulled.warnings.join(" ")}
    </Text>
  );
}

function ConnectorCard({ connector, onEdit }: { connector: Connector; onEdit: () => void }) {
  const { name, protocol, routes, server, jwks, pulled } = connector;
  const params = { path: { name } };
  const test = $api.useMutation("post", "/v1/connectors/{name}/test");
  const pull = $api.useMutation("post", "/v1/connectors/{name}/pull", { onSuccess: test.reset });
  const remove = $api.useMutation("delete", "/v1/connectors/{name}", { onSuccess: changed });
  const warning = "Its kept messages go too, refused ones included. Its documents stay.";
  return (
    <Card component="section" aria-label={name}>
      <Stack gap={6}>
        <Group gap="xs">
          <Title order={2}>{name}</Title>
          <Badge>{protocol === "hl7" ? "HL7 v2" : "FHIR R4"}</Badge>
          {connector.mllp && <Badge>MLLP</Badge>}
          {!connector.enabled && <Badge color="yellow">Paused</Badge>}
          <Group gap={4} ml="auto">
            <Action loading={test.isPending} onClick={() => test.mutate({ params })}>
              Test connection
            </Action>
            {server && <Action onClick={() => pull.mutate({ params })}>Pull now</Action>}
            {jwks && (
              <Action
                onClick={() => saveFile(new Blob([JSON.stringify(jwks)]), `${name}.jwks.json`)}
              >
                Public key
              </Action>
            )}
            <Action onClick={onEdit}>Edit</Action>
            <Action
              color="red"
              onClick={() =>
                confirm(`Delete ${name}?`, warning, "Delete", () => remove.mutate({ params }))
              }
            >
              Delete
            </Action>
          </Group>
        </Group>
        <Text size="sm">
          Receives at <Code>{`${location.origin}/v1/connectors/${name}/${protocol}`}</Code>
          {server && (
            <>
              {" "}
              and pulls from <Code>{server.url}</Code>
            </>
          )}
        </Text>
        <Text size="sm">
          {routes
            .map(({ project, kinds }) => `${kinds?.join(", ") || "All kinds"} → ${project}`)
            .join("; ") || "No route: every note is passed over."}
        </Text>
        {pulled && <LastPull pulled={pulled} />}
        <Group gap="xs">
          <Anchor component={Link} size="sm" to={`/messages?connector=${name}`}>
            Recent messages
          </Anchor>
          {Object.entries(connector.messages).map(([status, total]) => (
            <Status key={status} of={status} count={total} />
          ))}
        </Group>
        <JobProgress job={pull.data} onEnd={changed} />
        {test.data && <Checks test={test.data} />}
      </Stack>
    </Card>
  );
}

export default function Connectors() {
  const [editing, setEditing] = useState<Connector | "new">();
  const connectors = $api.useQuery(
    "get",
    "/v1/connectors",
    { headers: BACKGROUND },
    {
      // A message is filed a moment after it is kept.
      refetchInterval: ({ state }) =>
        !!state.data?.items.some((one) => one.messages.pending) && 1000,
    },
  );
  const projects = useProjects().data?.map(({ name }) => name) ?? [];
  const edited = editing === "new" ? undefined : editing;
  const close = () => setEditing(undefined);
  return (
    <>
      <PageHeader
        title="Connectors"
        description="A connector takes notes from an EHR and files each in a project, by its kind."
      >
        <Button
          leftSection={<IconPlus size={16} />}
          disabled={!projects.length}
          onClick={() => setEditing("new")}
        >
          New connector
        </Button>
      </PageHeader>
      <Loaded query={connectors}>
        {({ items }) => (
          <Stack>
            {items.map((each) => (
              <ConnectorCard key={each.name} connector={each} onEdit={() => setEditing(each)} />
            ))}
            {!items.length && (
              <Empty icon={IconPlugConnected} title="No connectors yet">
                Create a project for the notes, then choose “New connector”.
              </Empty>
            )}
          </Stack>
        )}
      </Loaded>
      <Modal opened={!!editing} onClose={close} size="xl" title={edited?.name ?? "New connector"}>
        {editing && <ConnectorForm connector={edited} projects={projects} onDone={close} />}
      </Modal>
    </>
  );
}

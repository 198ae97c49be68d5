import { Anchor, Button, Code, Drawer, Group, NativeSelect, Table, Text } from "@mantine/core";
import { IconInbox } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useSearchParams } from "react-router";
import { $api, api, BACKGROUND, type Ehr, send } from "@/api/client";
import { saveFile } from "@/api/files";
import { refresh } from "@/api/queries";
import { useProjects, workspacePath } from "@/app/project";
import { confirm, Empty, JobProgress, Loaded, PageHeader } from "@/components";
import { when } from "@/lib/format";
import { Action, Paged, spaced, Status } from "./parts";

type Message = Ehr["Message"];
const STATUSES = ["stored", "passed_over", "refused", "pending", "erased"] as const;
const SHOWN_BYTES = 100_000;
const changed = () => refresh("/messages");

function Content({ id }: { id: string }) {
  const content = useQuery({
    queryKey: ["content", id],
    gcTime: 0,
    queryFn: async () => {
      const file = await (await send(`/v1/messages/${id}/content`)).blob();
      return { file, text: await file.slice(0, SHOWN_BYTES).text() };
    },
  });
  return (
    <Loaded query={content}>
      {({ file, text }) => (
        <>
          <Group justify="space-between" mb="xs">
            <Text size="sm" c="dimmed">
              The audit log records that you read this.
              {file.size > SHOWN_BYTES && " Only its start is shown."}
            </Text>
            <Action onClick={() => saveFile(file, id)}>Download</Action>
          </Group>
          <Code block style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
            {text.replace(/\r\n?/g, "\n")}
          </Code>
        </>
      )}
    </Loaded>
  );
}

function Outcome({ name, result, reason, project, document }: Ehr["Outcome"]) {
  const place = useProjects().data?.find(({ id }) => id === project)?.name;
  return (
    <div>
      {place && document ? (
        <Anchor component={Link} size="sm" underline="always" to={workspacePath(place, document)}>
          {name}
        </Anchor>
      ) : (
        name
      )}
      {name && ": "}
      {reason ?? spaced(result)}
    </div>
  );
}

function Row({ message, onRead }: { message: Message; onRead: () => void }) {
  const params = { path: { id: message.id } };
  const replay = $api.useMutation("post", "/v1/messages/{id}/replay", { onSuccess: changed });
  const remove = $api.useMutation("delete", "/v1/messages/{id}", { onSuccess: changed });
  const { status, outcomes } = message;
  const warning = "It was never stored as a document, and cannot be replayed afterwards.";
  return (
    <Table.Tr>
      <Table.Td style={{ whiteSpace: "nowrap" }}>{when(message.received)}</Table.Td>
      <Table.Td>{message.connector ?? `None (from ${message.sender || "unknown"})`}</Table.Td>
      <Table.Td>{message.type}</Table.Td>
      <Table.Td>
        <Status of={status} />
      </Table.Td>
      <Table.Td style={{ overflowWrap: "anywhere" }}>
        {outcomes.slice(0, 5).map((outcome, n) => (
          <Outcome key={n} {...outcome} />
        ))}
        {outcomes.length > 5 && `and ${outcomes.length - 5} more`}
      </Table.Td>
      <Table.Td>
        <Group gap={0} wrap="nowrap">
          {status !== "erased" && <Action onClick={onRead}>Read</Action>}
          {(status === "refused" || status === "passed_over") && (
            <Action loading={replay.isPending} onClick={() => replay.mutate({ params })}>
              Replay
            </Action>
          )}
          {status === "refused" && (
            <Action
              color="red"
              onClick={() =>
                confirm("Delete this message?", warning, "Delete", () => remove.mutate({ params }))
              }
            >
              Delete
            </Action>
          )}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

export default function Messages() {
  const [address, setAddress] = useSearchParams();
  const [reading, setReading] = useState<string>();
  const connector = address.get("connector") || undefined;
  const status = STATUSES.find((each) => each === address.get("status"));
  const names = $api.useQuery("get", "/v1/connectors").data?.items.map(({ name }) => name) ?? [];
  const replay = $api.useMutation("post", "/v1/messages/replay");
  const again = status === "passed_over" ? status : "refused";
  const filter = (name: string, value = "", options: { value: string; label: string }[]) => (
    <NativeSelect
      label={name}
      value={value}
      data={[{ value: "", label: "All" }, ...options]}
      onChange={({ target }) =>
        setAddress({ ...Object.fromEntries(address), [name.toLowerCase()]: target.value })
      }
    />
  );
  return (
    <>
      <PageHeader
        title="Messages"
        description="What the connectors received, newest first. A refused message is kept until you replay or delete it."
      >
        <Button variant="default" onClick={changed}>
          Refresh
        </Button>
        <Button onClick={() => replay.mutate({ body: { connector, status: again } })}>
          Replay all {spaced(again)}
        </Button>
      </PageHeader>
      <Group mb="sm">
        {filter(
          "Connector",
          connector,
          names.map((name) => ({ value: name, label: name })),
        )}
        {filter(
          "Status",
          status,
          STATUSES.map((value) => ({ value, label: spaced(value) })),
        )}
      </Group>
      <JobProgress job={replay.data} onEnd={changed} />
      <Paged
        queryKey={["/v1/messages", connector, status]}
        read={(cursor) =>
          api.GET("/v1/messages", {
            params: { query: { connector, status, cursor } },
            headers: BACKGROUND,
          })
        }
        unsettled={(message) => message.status === "pending"}
        empty={
          <Empty icon={IconInbox} title="No messages">
            Widen the filters, or set up a connector and have the EHR send to it.
          </Empty>
        }
      >
        {(messages) => (
          <Table>
            <Table.Thead>
              <Table.Tr>
                {["Received", "Connector", "Type", "Status", "Outcome", "Actions"].map((name) => (
                  <Table.Th key={name}>{name}</Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {messages.map((each) => (
                <Row key={each.id} message={each} onRead={() => setReading(each.id)} />
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Paged>
      <Drawer opened={!!reading} onClose={() => setReading(undefined)} size="xl" title="Message">
        {reading && <Content id={reading} />}
      </Drawer>
    </>
  );
}

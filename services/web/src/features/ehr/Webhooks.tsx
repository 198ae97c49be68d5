import {
  Button,
  Checkbox,
  Drawer,
  Group,
  Modal,
  NativeSelect,
  Stack,
  Table,
  TextInput,
} from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDisclosure } from "@mantine/hooks";
import { IconPlus, IconWebhook } from "@tabler/icons-react";
import { useState } from "react";
import { $api, api, type Ehr } from "@/api/client";
import { refresh } from "@/api/queries";
import { useProjects } from "@/app/project";
import { confirm, Empty, ErrorNote, Loaded, PageHeader } from "@/components";
import { Secret } from "@/features/account/Secret";
import { when } from "@/lib/format";
import { Hosts } from "./Hosts";
import { Action, Paged, spaced, Status } from "./parts";

const EVENTS = {
  annotated: "A person or a model finished a document",
  gold: "A document's gold was finished",
  model_ready: "A new model serves",
};
const changed = () => refresh("/webhooks");

function NewWebhook({ projects, onDone }: { projects: string[]; onDone: () => void }) {
  const events = Object.keys(EVENTS) as (keyof typeof EVENTS)[];
  const form = useForm({ initialValues: { project: projects[0], url: "", events } });
  const create = $api.useMutation("post", "/v1/webhooks", {
    meta: { inline: true },
    gcTime: 0,
    onSuccess: changed,
  });
  if (create.data) return <Secret value={create.data.secret} onDone={onDone} />;
  return (
    <form onSubmit={form.onSubmit((body) => create.mutate({ body }))}>
      <Stack>
        <NativeSelect label="Project" data={projects} {...form.getInputProps("project")} />
        <TextInput
          label="Address"
          description="Its host must be allowed first"
          type="url"
          required
          {...form.getInputProps("url")}
        />
        <Checkbox.Group label="Call it when" {...form.getInputProps("events")}>
          {events.map((value) => (
            <Checkbox key={value} mt="xs" value={value} label={EVENTS[value]} />
          ))}
        </Checkbox.Group>
        <ErrorNote error={create.error} />
        <Button type="submit" loading={create.isPending}>
          Create webhook
        </Button>
      </Stack>
    </form>
  );
}

function Deliveries({ id }: { id: string }) {
  const params = { path: { id } };
  const test = $api.useMutation("post", "/v1/webhooks/{id}/test", { onSuccess: changed });
  const retry = $api.useMutation("post", "/v1/webhooks/{id}/retry", { onSuccess: changed });
  const row = ({ event, status, attempts, answer, due }: Ehr["Delivery"]) => [
    when(event.timestamp),
    spaced(event.type),
    <Status of={status} />,
    attempts,
    `${answer ?? ""}${due ? ` Next: ${when(due)}.` : ""}`,
  ];
  return (
    <>
      <Group gap="xs" mb="sm">
        <Button loading={test.isPending} onClick={() => test.mutate({ params })}>
          Test connection
        </Button>
        <Button variant="default" onClick={() => retry.mutate({ params })}>
          Retry failures now
        </Button>
      </Group>
      <Paged
        queryKey={["/v1/webhooks", id]}
        read={(cursor) =>
          api.GET("/v1/webhooks/{id}/deliveries", { params: { ...params, query: { cursor } } })
        }
        empty={<Empty title="No calls yet">“Test connection” sends a test event.</Empty>}
      >
        {(calls) => (
          <Table
            data={{ head: ["Time", "Event", "Status", "Attempts", "Answer"], body: calls.map(row) }}
          />
        )}
      </Paged>
    </>
  );
}

export default function Webhooks() {
  const [creating, { open, close }] = useDisclosure();
  const [shown, setShown] = useState<Ehr["Webhook"]>();
  const projects = useProjects().data?.map(({ name }) => name) ?? [];
  const webhooks = $api.useQuery("get", "/v1/webhooks");
  const remove = $api.useMutation("delete", "/v1/webhooks/{id}", { onSuccess: changed });
  const row = (webhook: Ehr["Webhook"]) => [
    webhook.project,
    webhook.url,
    webhook.events.map(spaced).join(", "),
    <Group gap={0} wrap="nowrap">
      <Action onClick={() => setShown(webhook)}>Recent calls</Action>
      <Action
        color="red"
        onClick={() =>
          confirm("Delete this webhook?", "Calls that are waiting are dropped.", "Delete", () =>
            remove.mutate({ params: { path: { id: webhook.id } } }),
          )
        }
      >
        Delete
      </Action>
    </Group>,
  ];
  return (
    <>
      <PageHeader
        title="Webhooks"
        description="Signed calls that tell another system when work is done. They carry ids, and never text."
      >
        <Button leftSection={<IconPlus size={16} />} disabled={!projects.length} onClick={open}>
          New webhook
        </Button>
      </PageHeader>
      <Loaded query={webhooks}>
        {({ items }) =>
          items.length ? (
            <Table
              data={{ head: ["Project", "Address", "Events", "Actions"], body: items.map(row) }}
            />
          ) : (
            <Empty icon={IconWebhook} title="No webhooks yet">
              Allow the receiver’s host below, then choose “New webhook”.
            </Empty>
          )
        }
      </Loaded>
      <Hosts />
      <Modal opened={creating} onClose={close} title="New webhook">
        <NewWebhook projects={projects} onDone={close} />
      </Modal>
      <Drawer opened={!!shown} onClose={() => setShown(undefined)} size="xl" title={shown?.url}>
        {shown && <Deliveries id={shown.id} />}
      </Drawer>
    </>
  );
}

import { Button, Modal, NativeSelect, Radio, Stack, Table, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDisclosure } from "@mantine/hooks";
import { IconKey, IconPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { $api, api, everyPage, type Gateway } from "@/api/client";
import { refresh } from "@/api/queries";
import { useProjects } from "@/app/project";
import { confirm, Empty, ErrorNote, Loaded, PageHeader } from "@/components";
import { when } from "@/lib/format";
import { Secret } from "./Secret";

const SCOPES = { full: "Everything that I may do", suggest: "Only ask for suggestions" };

function NewKey({ onDone }: { onDone: () => void }) {
  const projects = useProjects().data ?? [];
  const form = useForm({
    initialValues: { name: "", scope: "full" as keyof typeof SCOPES, project: "", days: "365" },
  });
  const create = $api.useMutation("post", "/v1/keys", {
    meta: { inline: true },
    gcTime: 0,
    onSuccess: () => refresh("/keys"),
  });
  if (create.data) return <Secret value={create.data.key} onDone={onDone} />;
  return (
    <form
      onSubmit={form.onSubmit(({ project, days, ...rest }) =>
        create.mutate({ body: { ...rest, project: project || null, days: Number(days) || null } }),
      )}
    >
      <Stack>
        <TextInput
          label="Name"
          description="What will use it"
          required
          data-autofocus
          {...form.getInputProps("name")}
        />
        <Radio.Group label="It may do" {...form.getInputProps("scope")}>
          {Object.entries(SCOPES).map(([value, label]) => (
            <Radio key={value} mt="xs" {...{ value, label }} />
          ))}
        </Radio.Group>
        <NativeSelect
          label="Project"
          data={[{ value: "", label: "All of mine" }, ...projects.map(({ name }) => name)]}
          {...form.getInputProps("project")}
        />
        <NativeSelect
          label="Expires"
          data={[
            ...["30", "90", "365"].map((value) => ({ value, label: `In ${value} days` })),
            { value: "", label: "Never" },
          ]}
          {...form.getInputProps("days")}
        />
        <ErrorNote error={create.error} />
        <Button type="submit" loading={create.isPending}>
          Create key
        </Button>
      </Stack>
    </form>
  );
}

function KeyTable({ keys }: { keys: Gateway["Key"][] }) {
  const revoke = $api.useMutation("delete", "/v1/keys/{id}", { onSuccess: () => refresh("/keys") });
  const row = ({ id, name, ...key }: Gateway["Key"]) => [
    name,
    key.username,
    key.scope === "full" ? "Everything" : "Suggestions",
    key.project ?? "All",
    when(key.last_used) || "Never",
    when(key.expires) || "Never",
    <Button
      size="compact-sm"
      variant="subtle"
      color="red"
      aria-label={`Revoke ${name}`}
      onClick={() =>
        confirm(
          `Revoke ${name}?`,
          "Programs that use this key stop working at once.",
          "Revoke",
          () => revoke.mutate({ params: { path: { id } } }),
        )
      }
    >
      Revoke
    </Button>,
  ];
  return (
    <Table
      data={{
        head: ["Name", "Owner", "May do", "Project", "Last used", "Expires", "Action"],
        body: keys.map(row),
      }}
    />
  );
}

export default function Keys() {
  const [creating, { open, close }] = useDisclosure();
  const keys = useQuery({
    queryKey: ["/v1/keys"],
    queryFn: () => everyPage((params) => api.GET("/v1/keys", { params })),
  });
  return (
    <>
      <PageHeader
        title="API keys"
        description="A program sends its key as a bearer token. The command line reads it from GOLDNOTE_TOKEN."
      >
        <Button leftSection={<IconPlus size={16} />} onClick={open}>
          New key
        </Button>
      </PageHeader>
      <Loaded query={keys}>
        {(keys) =>
          keys.length ? (
            <KeyTable keys={keys} />
          ) : (
            <Empty icon={IconKey} title="No keys yet">
              Make one with “New key” to use the API, the Python client or the command line.
            </Empty>
          )
        }
      </Loaded>
      <Modal opened={creating} onClose={close} title="New API key">
        <NewKey onDone={close} />
      </Modal>
    </>
  );
}

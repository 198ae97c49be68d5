import { Button, Checkbox, Modal, Stack, Switch, Table, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDisclosure } from "@mantine/hooks";
import { IconPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { $api, api, everyPage, type Gateway } from "@/api/client";
import { refresh } from "@/api/queries";
import { useUser } from "@/app/session";
import { confirm, ErrorNote, Loaded, PageHeader } from "@/components";
import { when } from "@/lib/format";
import { Secret } from "./Secret";

const randomPassword = () =>
  btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(15))));

function NewUser({ onDone }: { onDone: () => void }) {
  const form = useForm({ initialValues: { username: "", name: "", admin: false } });
  const create = $api.useMutation("post", "/v1/users", {
    meta: { inline: true },
    gcTime: 0,
    onSuccess: () => refresh("/users"),
  });
  if (create.data?.password) return <Secret value={create.data.password} onDone={onDone} />;
  return (
    <form onSubmit={form.onSubmit((body) => create.mutate({ body }))}>
      <Stack>
        <TextInput
          label="Username"
          required
          data-autofocus
          autoComplete="off"
          {...form.getInputProps("username")}
        />
        <TextInput label="Full name" autoComplete="off" {...form.getInputProps("name")} />
        <Checkbox
          label="Administrator"
          description="Manages users and every project"
          {...form.getInputProps("admin", { type: "checkbox" })}
        />
        <ErrorNote error={create.error} />
        <Button type="submit" loading={create.isPending}>
          Create user and password
        </Button>
      </Stack>
    </form>
  );
}

export default function Users() {
  const me = useUser();
  const [creating, { open, close }] = useDisclosure();
  const [password, setPassword] = useState("");
  const [filter, setFilter] = useState("");
  const users = useQuery({
    queryKey: ["/v1/users"],
    queryFn: () => everyPage((params) => api.GET("/v1/users", { params })),
  });
  const update = $api.useMutation("patch", "/v1/users/{username}", {
    onSuccess(_, { body }) {
      setPassword(body.password ?? "");
      return refresh("/users");
    },
  });
  const row = ({ username, name, admin, disabled, created, has_password }: Gateway["User"]) => {
    const change = (body: Gateway["UserChange"]) =>
      update.mutate({ params: { path: { username } }, body });
    // Nobody changes their own, and a disabled switch looks off whichever way it stands.
    const toggle = (label: string, checked: boolean, body: Gateway["UserChange"]) =>
      username === me.username ? (
        "Yes"
      ) : (
        <Switch
          aria-label={`${username} ${label}`}
          checked={checked}
          onChange={() => change(body)}
        />
      );
    return [
      username,
      name,
      when(created),
      toggle("is an administrator", admin, { admin: !admin }),
      toggle("may sign in", !disabled, { disabled: !disabled }),
      has_password ? (
        <Button
          size="compact-sm"
          variant="subtle"
          aria-label={`Reset the password of ${username}`}
          onClick={() =>
            confirm(
              `Reset the password of ${username}?`,
              "The present one stops working.",
              "Reset",
              () => change({ password: randomPassword() }),
            )
          }
        >
          Reset
        </Button>
      ) : (
        "None"
      ),
    ];
  };
  const matches = ({ username, name }: Gateway["User"]) =>
    `${username} ${name}`.toLowerCase().includes(filter.toLowerCase());
  return (
    <>
      <PageHeader title="Users" description="Roles are given in each project, on its Members page.">
        <TextInput
          aria-label="Filter users"
          placeholder="Filter"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <Button leftSection={<IconPlus size={16} />} onClick={open}>
          New user
        </Button>
      </PageHeader>
      <Loaded query={users}>
        {(users) => (
          <Table
            data={{
              head: ["Username", "Name", "Created", "Administrator", "May sign in", "Password"],
              body: users.filter(matches).map(row),
            }}
          />
        )}
      </Loaded>
      <Modal opened={creating} onClose={close} title="New user">
        <NewUser onDone={close} />
      </Modal>
      <Modal opened={!!password} onClose={() => setPassword("")} title="New password">
        <Secret value={password} onDone={() => setPassword("")} />
      </Modal>
    </>
  );
}

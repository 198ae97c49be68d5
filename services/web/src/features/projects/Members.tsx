import { Autocomplete, Button, Group, NativeSelect, Table } from "@mantine/core";
import { useForm } from "@mantine/form";
import { $api } from "@/api/client";
import { refresh } from "@/api/queries";
import { type Role, useProject } from "@/app/project";
import { useUser } from "@/app/session";
import { confirm, PageHeader } from "@/components";

const MEMBER = "/v1/projects/{project}/members/{user}";
const ROLES: Record<Role, string> = {
  viewer: "Reads and exports.",
  annotator: "Annotates in their own layer.",
  adjudicator: "Also settles disagreements and edits gold.",
  manager: "Also runs the project: schema, documents, rounds and members.",
};

export default function Members() {
  const { name: project, members } = useProject();
  const accounts = $api.useQuery("get", "/v1/users", {}, { enabled: useUser().admin });
  const form = useForm({ initialValues: { user: "", role: "annotator" as Role } });
  const onSuccess = () => refresh("/v1/projects");
  const put = $api.useMutation("put", MEMBER, { onSuccess });
  const remove = $api.useMutation("delete", MEMBER, { onSuccess });
  const params = (user: string) => ({ path: { project, user } });
  const others = (accounts.data?.items ?? [])
    .map(({ username }) => username)
    .filter((username) => !members.some(({ user }) => user === username));

  const add = form.onSubmit(({ user, role }) =>
    put.mutate({ params: params(user.trim()), body: { role } }, { onSuccess: form.reset }),
  );
  const row = ({ user, role }: (typeof members)[number]) => [
    user,
    <NativeSelect
      aria-label={`Role of ${user}`}
      size="xs"
      data={Object.keys(ROLES)}
      value={role}
      onChange={({ target }) =>
        put.mutate({ params: params(user), body: { role: target.value as Role } })
      }
    />,
    ROLES[role],
    <Button
      size="compact-sm"
      variant="subtle"
      color="red"
      aria-label={`Remove ${user}`}
      onClick={() =>
        confirm(`Remove ${user}?`, "They lose access. Their annotations stay.", "Remove", () =>
          remove.mutate({ params: params(user) }),
        )
      }
    >
      Remove
    </Button>,
  ];
  return (
    <>
      <PageHeader
        title="Members"
        description="Add people by username. Someone with no account yet gets access once an administrator makes it."
      />
      <form onSubmit={add}>
        <Group align="flex-end" mb="lg">
          <Autocomplete
            label="Username"
            required
            data={others}
            limit={8}
            {...form.getInputProps("user")}
          />
          <NativeSelect label="Role" data={Object.keys(ROLES)} {...form.getInputProps("role")} />
          <Button type="submit">Add member</Button>
        </Group>
      </form>
      <Table maw={900} data={{ head: ["User", "Role", "May", "Action"], body: members.map(row) }} />
    </>
  );
}

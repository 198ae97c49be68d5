import {
  Button,
  Card,
  Input,
  type MantineColorScheme,
  SegmentedControl,
  Stack,
  TextInput,
  Title,
  useMantineColorScheme,
} from "@mantine/core";
import { hasLength, matchesField, useForm } from "@mantine/form";
import { $api } from "@/api/client";
import { notifyDone } from "@/api/queries";
import { useUser } from "@/app/session";
import { ErrorNote, PageHeader } from "@/components";

function PasswordForm() {
  const form = useForm({
    initialValues: { current: "", new: "", again: "" },
    validate: {
      new: hasLength({ min: 10 }, "Use at least 10 characters."),
      again: matchesField("new", "This differs from the new password."),
    },
  });
  const change = $api.useMutation("put", "/v1/session/password", {
    meta: { inline: true },
    onSuccess() {
      form.reset();
      notifyDone("Your password is changed.");
    },
  });
  return (
    <Card
      component="form"
      onSubmit={form.onSubmit((values) =>
        change.mutate({ body: { current: values.current, new: values.new } }),
      )}
    >
      <Stack align="stretch">
        <Title order={2}>Password</Title>
        <TextInput
          type="password"
          label="Current password"
          autoComplete="current-password"
          {...form.getInputProps("current")}
        />
        <TextInput
          type="password"
          label="New password"
          autoComplete="new-password"
          {...form.getInputProps("new")}
        />
        <TextInput
          type="password"
          label="New password again"
          autoComplete="new-password"
          {...form.getInputProps("again")}
        />
        <ErrorNote error={change.error} />
        <Button type="submit" loading={change.isPending} mr="auto">
          Change password
        </Button>
      </Stack>
    </Card>
  );
}

export default function Account() {
  const user = useUser();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <>
      <PageHeader
        title="Account"
        description={`Signed in as ${user.username}${user.admin ? ", an administrator" : ""}.`}
      />
      <Stack maw={440}>
        <Card>
          <Input.Label mb={4}>Theme</Input.Label>
          <SegmentedControl<MantineColorScheme>
            aria-label="Theme"
            value={colorScheme}
            onChange={setColorScheme}
            data={[
              { value: "auto", label: "As the system" },
              { value: "light", label: "Light" },
              { value: "dark", label: "Dark" },
            ]}
          />
        </Card>
        {user.has_password && <PasswordForm />}
      </Stack>
    </>
  );
}

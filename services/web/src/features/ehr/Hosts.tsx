import { Button, Group, Stack, Text, TextInput, Title } from "@mantine/core";
import { useForm } from "@mantine/form";
import { $api } from "@/api/client";
import { hasStatus } from "@/api/errors";
import { notifyError, refresh } from "@/api/queries";
import { Action } from "./parts";

export function Hosts() {
  const form = useForm({ initialValues: { host: "" } });
  const hosts = $api.useQuery("get", "/v1/hosts").data?.items ?? [];
  const allow = $api.useMutation("post", "/v1/hosts", {
    onSuccess: () => refresh("/hosts").then(form.reset),
    onError: (error) =>
      hasStatus(error, 422)
        ? form.setFieldError("host", "Give a host and perhaps a port, with no https://.")
        : notifyError(error),
  });
  const remove = $api.useMutation("delete", "/v1/hosts/{host}", {
    onSuccess: () => refresh("/hosts"),
  });
  return (
    <Stack gap="xs" mt="xl" maw={560}>
      <Title order={2}>Allowed hosts</Title>
      <Text size="sm" c="dimmed">
        Webhooks go only to these. A FHIR pull goes only to its own server and to these.
      </Text>
      {hosts.map(({ host }) => (
        <Group key={host} justify="space-between">
          <Text size="sm">{host}</Text>
          <Action
            color="red"
            aria-label={`Remove ${host}`}
            onClick={() => remove.mutate({ params: { path: { host } } })}
          >
            Remove
          </Action>
        </Group>
      ))}
      <form onSubmit={form.onSubmit(({ host }) => allow.mutate({ body: { host: host.trim() } }))}>
        <Group align="flex-start">
          <TextInput
            aria-label="Host"
            placeholder="engine.hospital.example:8443"
            flex={1}
            required
            {...form.getInputProps("host")}
          />
          <Button type="submit" variant="default">
            Allow
          </Button>
        </Group>
      </form>
    </Stack>
  );
}

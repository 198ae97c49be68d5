import { Button, Card, Group, Text, TextInput, Title } from "@mantine/core";
import { useState } from "react";
import { $api } from "@/api/client";
import { refresh } from "@/api/queries";
import { ErrorNote, Loaded } from "@/components";
import { when } from "@/lib/format";

export const useLicence = () => $api.useQuery("get", "/v1/licences/umls");

export function Licence() {
  const [key, setKey] = useState("");
  const check = $api.useMutation("put", "/v1/licences/umls", {
    meta: { inline: true },
    gcTime: 0,
    onSuccess: () => refresh().then(() => setKey("")),
  });
  return (
    <Card maw={640}>
      <Title order={2} mb={4}>
        Your UMLS licence
      </Title>
      <Loaded query={useLicence()}>
        {({ valid_until }) => (
          <Text size="sm" mb="xs">
            {valid_until
              ? `Checked, and good until ${when(valid_until)}.`
              : "Enter the API key from your UTS profile to use licensed ontologies. It is sent to the US National Library of Medicine to be checked, and is not stored."}
          </Text>
        )}
      </Loaded>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          check.mutate({ body: { api_key: key } });
        }}
      >
        <Group align="flex-end" mb="xs">
          <TextInput
            label="UMLS API key"
            type="password"
            autoComplete="off"
            required
            flex={1}
            value={key}
            onChange={({ target }) => setKey(target.value)}
          />
          <Button type="submit" variant="default" loading={check.isPending}>
            Check
          </Button>
        </Group>
      </form>
      <ErrorNote error={check.error} />
    </Card>
  );
}

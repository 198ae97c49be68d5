import {
  ActionIcon,
  Button,
  Checkbox,
  Fieldset,
  Group,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  TagsInput,
  Textarea,
  TextInput,
} from "@mantine/core";
import { useForm, type UseFormReturnType } from "@mantine/form";
import { IconTrash } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { api, type Ehr } from "@/api/client";
import { refresh } from "@/api/queries";
import { ErrorNote } from "@/components";

function valuesOf(connector: Ehr["Connector"] | undefined, project: string) {
  const server = connector?.server;
  return {
    name: connector?.name ?? "",
    protocol: connector?.protocol ?? "hl7",
    enabled: connector?.enabled ?? true,
    routes: connector?.routes ?? [{ project, kinds: [] }],
    accounts: connector?.accounts ?? [],
    mllp: connector?.mllp ?? false,
    senders: connector?.senders ?? [],
    charset: connector?.charset ?? "utf-8",
    private_key: "",
    server: {
      url: server?.url ?? "",
      client_id: server?.client_id ?? "",
      token_url: server?.token_url ?? "",
      algorithm: server?.algorithm ?? "RS384",
      scope: server?.scope ?? "",
      method: server?.method ?? "search",
      types: server?.types ?? ["DocumentReference", "DiagnosticReport"],
      query: server?.query ?? "",
      group: server?.group ?? "",
      every_minutes: server?.every_minutes ?? "",
    },
  };
}
type Values = ReturnType<typeof valuesOf>;
type Form = UseFormReturnType<Values>;

function bodyOf({ mllp, senders, private_key, server, ...shared }: Values): Ehr["NewConnector"] {
  if (shared.protocol === "hl7") return { ...shared, mllp, senders };
  if (!server.url) return shared;
  const filled = Object.fromEntries(Object.entries(server).filter(([, value]) => value !== ""));
  return { ...shared, private_key: private_key || null, server: { ...filled, url: server.url } };
}

function Routes({ form, projects }: { form: Form; projects: string[] }) {
  return (
    <Fieldset legend="Routes: the first that fits is taken">
      <Stack gap="xs">
        {form.values.routes.map((_, n) => (
          <Group key={n} align="flex-end" wrap="nowrap">
            <NativeSelect
              label="Project"
              w={200}
              data={projects}
              {...form.getInputProps(`routes.${n}.project`)}
            />
            <TagsInput
              label="Kinds of report"
              flex={1}
              placeholder="All; or a code or name, such as chest*"
              {...form.getInputProps(`routes.${n}.kinds`)}
            />
            <ActionIcon
              size="lg"
              aria-label={`Remove route ${n + 1}`}
              onClick={() => form.removeListItem("routes", n)}
            >
              <IconTrash size={16} />
            </ActionIcon>
          </Group>
        ))}
        <Button
          variant="default"
          size="xs"
          w="fit-content"
          onClick={() => form.insertListItem("routes", { project: projects[0], kinds: [] })}
        >
          Add a route
        </Button>
      </Stack>
    </Fieldset>
  );
}

function Hl7Fields({ form }: { form: Form }) {
  return (
    <>
      <Checkbox
        label="Also listen on the MLLP port"
        description="MLLP has no sign-in. Protect it with client certificates or a firewall."
        {...form.getInputProps("mllp", { type: "checkbox" })}
      />
      <SimpleGrid cols={2}>
        <TagsInput
          label="MLLP senders"
          description="MSH-3 or MSH-4. With none, any other sender."
          disabled={!form.values.mllp}
          {...form.getInputProps("senders")}
        />
        <TextInput
          label="Character set"
          description="For messages that name none in MSH-18"
          {...form.getInputProps("charset")}
        />
      </SimpleGrid>
    </>
  );
}

function FhirFields({ form }: { form: Form }) {
  const field = (name: keyof Values["server"]) => form.getInputProps(`server.${name}`);
  const { url, client_id, method } = form.values.server;
  const methods = [
    { value: "search", label: "Search" },
    { value: "bulk", label: "Bulk Data export" },
  ];
  return (
    <Fieldset legend="Pull from a FHIR server">
      <SimpleGrid cols={2} verticalSpacing="xs">
        <TextInput label="Base address" placeholder="None: it only receives" {...field("url")} />
        {url && (
          <>
            <NativeSelect label="Method" data={methods} {...field("method")} />
            <Checkbox.Group label="Resources" {...field("types")}>
              <Checkbox my={4} value="DocumentReference" label="DocumentReference" />
              <Checkbox value="DiagnosticReport" label="DiagnosticReport" />
            </Checkbox.Group>
            <TextInput label="Filter" placeholder="category=RAD" {...field("query")} />
            <NumberInput
              label="Minutes between pulls"
              placeholder="Only when asked"
              min={1}
              hideControls
              {...field("every_minutes")}
            />
            {method === "bulk" && <TextInput label="Group" placeholder="All" {...field("group")} />}
            <TextInput label="SMART client id" placeholder="No sign-in" {...field("client_id")} />
          </>
        )}
        {url && client_id && (
          <>
            <NativeSelect label="Algorithm" data={["RS384", "ES384"]} {...field("algorithm")} />
            <TextInput label="Token address" placeholder="Discovered" {...field("token_url")} />
            <TextInput label="Scope" placeholder="Reading notes and people" {...field("scope")} />
            <Textarea
              label="Private key"
              rows={1}
              placeholder="Goldnote makes and keeps one"
              {...form.getInputProps("private_key")}
            />
          </>
        )}
      </SimpleGrid>
    </Fieldset>
  );
}

interface Props {
  connector?: Ehr["Connector"];
  projects: string[];
  onDone: () => void;
}

export function ConnectorForm({ connector, projects, onDone }: Props) {
  const form = useForm({ initialValues: valuesOf(connector, projects[0]) });
  const save = useMutation({
    meta: { inline: true },
    gcTime: 0,
    mutationFn: async (body: Ehr["NewConnector"]) =>
      connector
        ? api.PUT("/v1/connectors/{name}", { params: { path: { name: body.name } }, body })
        : api.POST("/v1/connectors", { body }),
    onSuccess: () => refresh("/connectors").then(onDone),
  });
  const protocols = [
    { value: "hl7", label: "HL7 v2" },
    { value: "fhir", label: "FHIR R4" },
  ];
  return (
    <form onSubmit={form.onSubmit((values) => save.mutate(bodyOf(values)))}>
      <Stack gap="sm">
        <SimpleGrid cols={2}>
          <TextInput
            label="Name"
            required
            data-autofocus
            pattern="[A-Za-z0-9][\w.\-]*"
            title="Letters, digits, dots, hyphens and underscores"
            disabled={!!connector}
            {...form.getInputProps("name")}
          />
          <NativeSelect
            label="Protocol"
            data={protocols}
            disabled={!!connector}
            {...form.getInputProps("protocol")}
          />
        </SimpleGrid>
        <Routes form={form} projects={projects} />
        {form.values.protocol === "hl7" ? <Hl7Fields form={form} /> : <FhirFields form={form} />}
        <TagsInput
          label="Accounts that may send over HTTP"
          placeholder="Administrators always may"
          {...form.getInputProps("accounts")}
        />
        <ErrorNote error={save.error} />
        <Group justify="space-between">
          <Checkbox label="Switched on" {...form.getInputProps("enabled", { type: "checkbox" })} />
          <Button type="submit" loading={save.isPending}>
            Save
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

import { Button, Code, FileButton, Group, Tabs, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import type { Documents } from "@/api/client";
import { type Schema, useVersion } from "@/app/project";
import { Loaded, PageHeader } from "@/components";
import { SaveBar, useDraft } from "../Draft";
import { Attributes } from "./Attributes";
import { bratConfiguration, readSchema, saveText } from "./files";
import { Types } from "./Types";

const TABS = { entities: "Entities", relations: "Relations", sections: "Sections" };
const GROUPS = Object.keys(TABS) as (keyof typeof TABS)[];

function AsFiles({ schema }: { schema: Schema }) {
  const brat = useQuery({ queryKey: ["brat", schema], queryFn: () => bratConfiguration(schema) });
  const saver = (text: string, name: string) => (
    <Button
      variant="default"
      leftSection={<IconDownload size={16} />}
      onClick={() => saveText(text, name)}
    >
      {name}
    </Button>
  );
  return (
    <Loaded query={brat}>
      {(configuration) => (
        <>
          <Group gap="xs" mb="sm">
            {saver(configuration, "annotation.conf")}
            {saver(JSON.stringify(schema, null, 2), "schema.json")}
            <Text size="sm" c="dimmed">
              Only schema.json holds sections, labels, descriptions and ontologies.
            </Text>
          </Group>
          <Code block style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
            {configuration}
          </Code>
        </>
      )}
    </Loaded>
  );
}

function Editor({ version }: { version: Documents["Version"] }) {
  const draft = useDraft(version, "definition");
  const schema = draft.value;
  const forgetFile = useRef<() => void>(null);
  const load = useMutation({
    mutationFn: readSchema,
    onSuccess: draft.set,
    onSettled: () => forgetFile.current?.(),
  });
  return (
    <>
      <PageHeader
        title="Schema"
        description={draft.changed ? "Not saved yet" : `Version ${version.version}`}
      >
        <FileButton resetRef={forgetFile} onChange={(file) => file && load.mutate(file)}>
          {(props) => (
            <Button variant="default" loading={load.isPending} {...props}>
              Load a file
            </Button>
          )}
        </FileButton>
        {draft.changed && <SaveBar draft={draft} />}
      </PageHeader>
      <Tabs defaultValue="entities" keepMounted={false}>
        <Tabs.List mb="md">
          {GROUPS.map((group) => (
            <Tabs.Tab key={group} value={group}>
              {TABS[group]} ({schema[group]?.length ?? 0})
            </Tabs.Tab>
          ))}
          <Tabs.Tab value="labels">Document labels ({schema.labels?.length ?? 0})</Tabs.Tab>
          <Tabs.Tab value="files">brat configuration</Tabs.Tab>
        </Tabs.List>
        {GROUPS.map((group) => (
          <Tabs.Panel key={group} value={group}>
            <Types group={group} schema={schema} unsaved={draft.changed} onChange={draft.set} />
          </Tabs.Panel>
        ))}
        <Tabs.Panel value="labels" maw={860}>
          <Text size="sm" c="dimmed" mb="sm">
            A label answers one question about a whole document.
          </Text>
          <Attributes
            noun="label"
            attributes={schema.labels}
            onChange={(labels) => draft.set({ ...schema, labels })}
          />
        </Tabs.Panel>
        <Tabs.Panel value="files">
          <AsFiles schema={schema} />
        </Tabs.Panel>
      </Tabs>
    </>
  );
}

export default function SchemaEditor() {
  return <Loaded query={useVersion()}>{(version) => <Editor version={version} />}</Loaded>;
}

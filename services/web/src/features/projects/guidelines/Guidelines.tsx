import { Tabs } from "@mantine/core";
import type { Documents } from "@/api/client";
import { useProject, useVersion } from "@/app/project";
import { Loaded, PageHeader } from "@/components";
import { when } from "@/lib/format";
import { SaveBar, useDraft } from "../Draft";
import { Editor } from "./Editor";
import { Manual } from "./Manual";
import { Versions } from "./Versions";

function Page({ version }: { version: Documents["Version"] }) {
  const draft = useDraft(version, "guidelines");
  const saved = `Version ${version.version}, saved by ${version.user}, ${when(version.created)}`;
  return (
    <>
      <PageHeader title="Guidelines" description={draft.changed ? "Not saved yet" : saved}>
        {draft.changed && <SaveBar draft={draft} />}
      </PageHeader>
      <Tabs defaultValue="read" keepMounted={false}>
        <Tabs.List mb="md">
          <Tabs.Tab value="read">Read</Tabs.Tab>
          {useProject().role === "manager" && <Tabs.Tab value="edit">Edit</Tabs.Tab>}
          <Tabs.Tab value="versions">Versions</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="read">
          <Manual version={{ ...version, guidelines: draft.value }} />
        </Tabs.Panel>
        <Tabs.Panel value="edit">
          <Editor schema={version.definition} guidelines={draft.value} onChange={draft.set} />
        </Tabs.Panel>
        <Tabs.Panel value="versions">
          <Versions key={version.version} current={version.version} />
        </Tabs.Panel>
      </Tabs>
    </>
  );
}

export default function Guidelines() {
  return <Loaded query={useVersion()}>{(version) => <Page version={version} />}</Loaded>;
}

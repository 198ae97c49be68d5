import { Tabs } from "@mantine/core";
import { $api, type Documents } from "@/api/client";
import { useProject, useVersionAt } from "@/app/project";
import { Loaded, PageHeader } from "@/components";
import { when } from "@/lib/format";
import { SaveBar, useDraft } from "../Draft";
import { Editor } from "./Editor";
import { Manual } from "./Manual";
import { Versions } from "./Versions";

function Page({ version }: { version: Documents["Version"] }) {
  const { role, version: last } = useProject();
  const draft = useDraft(version, "guidelines");
  const whose = role === "annotator" && version.version < last ? ", which your round follows" : "";
  const saved = `Version ${version.version}${whose}, saved by ${version.user}, ${when(version.created)}`;
  return (
    <>
      <PageHeader title="Guidelines" description={draft.changed ? "Not saved yet" : saved}>
        {draft.changed && <SaveBar draft={draft} />}
      </PageHeader>
      <Tabs defaultValue="read" keepMounted={false}>
        <Tabs.List mb="md">
          <Tabs.Tab value="read">Read</Tabs.Tab>
          {role === "manager" && <Tabs.Tab value="edit">Edit</Tabs.Tab>}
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
  const { name: project, role } = useProject();
  const next = $api.useQuery(
    "post",
    "/v1/projects/{project}/search",
    { params: { path: { project } }, body: { queue: "me", limit: 1 } },
    { enabled: role === "annotator" },
  );
  const shown = useVersionAt(next.data?.items[0]?.guidelines);
  return <Loaded query={shown}>{(version) => <Page version={version} />}</Loaded>;
}

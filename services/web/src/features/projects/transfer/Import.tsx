import { Tabs } from "@mantine/core";
import { PageHeader } from "@/components";
import { Files } from "./Files";
import { Metadata } from "./Metadata";

export default function Import() {
  return (
    <>
      <PageHeader title="Import" />
      <Tabs defaultValue="files" keepMountedMode="display-none">
        <Tabs.List mb="md">
          <Tabs.Tab value="files">Documents and annotations</Tabs.Tab>
          <Tabs.Tab value="metadata">Metadata table</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="files">
          <Files />
        </Tabs.Panel>
        <Tabs.Panel value="metadata">
          <Metadata />
        </Tabs.Panel>
      </Tabs>
    </>
  );
}

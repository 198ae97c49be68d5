import { Anchor, Button, Stack, Tabs } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconUpload } from "@tabler/icons-react";
import { useState } from "react";
import { Link, useParams } from "react-router";
import { $api, BACKGROUND, type Ontology } from "@/api/client";
import { refresh } from "@/api/queries";
import { Empty, JobProgress, Loaded, PageHeader } from "@/components";
import { count } from "@/lib/format";
import { Browse } from "./Browse";
import { Licence, useLicence } from "./Licence";
import { LoadDialog } from "./LoadDialog";
import { Settings } from "./Settings";
import { Status } from "./Status";
import { TryMapping } from "./TryMapping";
import { Versions } from "./Versions";

function Page({ ontology }: { ontology: Ontology["Ontology"] }) {
  const { name, serving, loading, editable } = ontology;
  const [dialog, { open, close }] = useDisclosure();
  const [tab, setTab] = useState<string | null>("browse");
  const [code, setCode] = useState<string>();
  const licensed = !!useLicence().data?.valid_until || !ontology.licence;
  const hindrance = licensed ? (
    !serving && <Empty title="Not ready yet">Search starts once its spelling is indexed.</Empty>
  ) : (
    <Licence />
  );
  const size = serving && `${count(serving.concepts, "concept")}, ${count(serving.terms, "term")}`;
  return (
    <>
      <Anchor component={Link} to=".." relative="path" size="sm">
        Ontologies
      </Anchor>
      <PageHeader
        title={name}
        description={[ontology.description, serving && `Version ${serving.version}: ${size}`]
          .filter(Boolean)
          .join(" · ")}
      >
        <Status ontology={ontology} />
        {editable && (
          <Button
            variant="default"
            leftSection={<IconUpload size={16} />}
            disabled={!!loading}
            onClick={open}
          >
            Load a new version
          </Button>
        )}
      </PageHeader>
      <Stack>
        {editable && loading?.job && !dialog && (
          <JobProgress job={{ id: loading.job, service: "ontology" }} onEnd={() => refresh()} />
        )}
        <Tabs value={tab} onChange={setTab}>
          <Tabs.List mb="md">
            <Tabs.Tab value="browse">Browse</Tabs.Tab>
            <Tabs.Tab value="map">Try a mapping</Tabs.Tab>
            <Tabs.Tab value="versions">Versions</Tabs.Tab>
            {editable && <Tabs.Tab value="settings">Settings</Tabs.Tab>}
          </Tabs.List>
          <Tabs.Panel value="browse">
            {hindrance || <Browse key={serving?.version} {...{ name, code }} onPick={setCode} />}
          </Tabs.Panel>
          <Tabs.Panel value="map">
            {hindrance || (
              <TryMapping
                name={name}
                onPick={(picked) => {
                  setCode(picked);
                  setTab("browse");
                }}
              />
            )}
          </Tabs.Panel>
          <Tabs.Panel value="versions">
            <Versions ontology={ontology} />
          </Tabs.Panel>
          <Tabs.Panel value="settings">{editable && <Settings ontology={ontology} />}</Tabs.Panel>
        </Tabs>
      </Stack>
      {dialog && <LoadDialog name={name} onClose={close} />}
    </>
  );
}

export default function OntologyPage() {
  const { name = "" } = useParams();
  const query = $api.useQuery(
    "get",
    "/v1/ontologies/{name}",
    { params: { path: { name } }, headers: BACKGROUND },
    { refetchInterval: ({ state }) => !state.error && !!state.data?.loading && 1000 },
  );
  // A first load that is cancelled takes its ontology with it.
  const data = query.error ? undefined : query.data;
  return (
    <Loaded query={{ ...query, data }}>{(found) => <Page key={name} ontology={found} />}</Loaded>
  );
}

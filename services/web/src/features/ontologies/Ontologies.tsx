import { Anchor, Button, Stack, Table, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconBooks, IconUpload } from "@tabler/icons-react";
import { Link } from "react-router";
import { $api, BACKGROUND, type Ontology } from "@/api/client";
import { useOptionalProject, useProjects } from "@/app/project";
import { useUser } from "@/app/session";
import { Empty, Loaded, PageHeader } from "@/components";
import { when } from "@/lib/format";
import { GoneCodes } from "./GoneCodes";
import { Licence } from "./Licence";
import { LoadDialog } from "./LoadDialog";
import { Status } from "./Status";

function row(ontology: Ontology["Ontology"]) {
  const { name, description, serving } = ontology;
  return [
    <>
      <Anchor component={Link} to={encodeURIComponent(name)} size="sm" fw={600}>
        {name}
      </Anchor>
      <Text size="xs" c="dimmed" lineClamp={1} maw={360}>
        {description}
      </Text>
    </>,
    serving?.version,
    serving?.concepts.toLocaleString(),
    serving?.terms.toLocaleString(),
    when(serving?.created),
    <Status ontology={ontology} />,
  ];
}

export default function Ontologies() {
  const project = useOptionalProject();
  const { admin } = useUser();
  const mayLoad = useProjects().data?.some(({ role }) => role === "manager") || admin;
  const [loading, { open, close }] = useDisclosure();
  const ontologies = $api.useQuery(
    "get",
    "/v1/ontologies",
    { headers: BACKGROUND },
    { refetchInterval: ({ state }) => state.data?.items.some((each) => each.loading) && 1000 },
  );
  return (
    <>
      <PageHeader
        title="Ontologies"
        description="The terminologies that entities are mapped to. All projects share them; a schema can tie a type to one, or to a part of it."
      >
        {mayLoad && (
          <Button leftSection={<IconUpload size={16} />} onClick={open}>
            Load an ontology
          </Button>
        )}
      </PageHeader>
      <Loaded query={ontologies}>
        {({ items }) =>
          items.length ? (
            <Stack gap="xl">
              <Table
                aria-label="Ontologies"
                data={{
                  head: ["Name", "Version", "Concepts", "Terms", "Loaded", "Status"],
                  body: items.map(row),
                }}
              />
              {items.some(({ licence }) => licence) && <Licence />}
              {(project?.role === "manager" || project?.role === "adjudicator") && (
                <GoneCodes project={project.name} />
              )}
            </Stack>
          ) : (
            <Empty icon={IconBooks} title="No ontology yet">
              {mayLoad
                ? "Load a list of terms and codes, or a release of UMLS, SNOMED CT, HPO or RadLex."
                : "Ask a project’s manager to load one."}
            </Empty>
          )
        }
      </Loaded>
      {loading && <LoadDialog onClose={close} />}
    </>
  );
}

import { Alert, Anchor, Badge, Button, Card, SimpleGrid, Stack, Tabs, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconBrain } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import { Link } from "react-router";
import { $api, BACKGROUND, type Suggest } from "@/api/client";
import { refresh } from "@/api/queries";
import { projectPath } from "@/app/project";
import { Empty, Loaded, PageHeader } from "@/components";
import { percent, score } from "@/lib/format";
import { AnnotateDialog } from "./AnnotateDialog";
import { Curve } from "./Curve";
import { Doubts } from "./Doubts";
import { useModelProject } from "./project";
import { Scores } from "./Scores";
import { TrainDialog } from "./TrainDialog";
import { UploadModel, Versions } from "./Versions";

type Status = Suggest["ModelStatus"];

function Figures({ status, model }: { status: Status; model: Suggest["ModelVersion"] }) {
  const { accept = 0, edit = 0, reject = 0 } = status.verdicts;
  const judged = accept + edit + reject;
  const figures = {
    [status.pinned ? "Pinned version" : "Serving version"]: status.model_version,
    "Documents learned from": model.documents.toLocaleString(),
    "Held-out F1": score(model.held_out?.overall),
    "Accepted unchanged": judged
      ? `${percent(accept / judged)} of ${judged.toLocaleString()}`
      : "None judged",
  };
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }}>
      {Object.entries(figures).map(([label, value]) => (
        <Card key={label} py="xs" role="group" aria-label={label}>
          <Text size="xs" c="dimmed">
            {label}
          </Text>
          <Text size="lg" fw={600}>
            {value}
          </Text>
        </Card>
      ))}
    </SimpleGrid>
  );
}

function Trained({ status, number }: { status: Status; number: number }) {
  const { project, reviewer } = useModelProject();
  const [tab, setTab] = useState<string | null>("scores");
  const model = $api.useQuery(
    "get",
    "/v1/projects/{project}/models/{number}",
    { params: { path: { project, number } } },
    { placeholderData: (previous) => previous },
  );
  return (
    <Loaded query={model}>
      {(serving) => (
        <>
          <Figures status={status} model={serving} />
          <Tabs value={tab} onChange={setTab}>
            <Tabs.List mb="md">
              <Tabs.Tab value="scores">Scores</Tabs.Tab>
              <Tabs.Tab value="curve">Learning curve</Tabs.Tab>
              {reviewer && <Tabs.Tab value="doubts">Error finder</Tabs.Tab>}
              <Tabs.Tab value="versions">Versions</Tabs.Tab>
            </Tabs.List>
            <Tabs.Panel value="scores">
              <Scores model={serving} />
            </Tabs.Panel>
            <Tabs.Panel value="curve">
              <Curve />
            </Tabs.Panel>
            <Tabs.Panel value="doubts">{reviewer && <Doubts />}</Tabs.Panel>
            <Tabs.Panel value="versions">
              <Versions status={status} />
            </Tabs.Panel>
          </Tabs>
        </>
      )}
    </Loaded>
  );
}

function Untrained() {
  const { project, manager } = useModelProject();
  return (
    <Empty icon={IconBrain} title="No model yet" action={manager && <UploadModel />}>
      One trains by itself once documents are finished.{" "}
      {manager && (
        <>
          To have suggestions before that,{" "}
          <Anchor
            component={Link}
            to={projectPath(project, "templates")}
            size="sm"
            underline="always"
          >
            write templates or list terms
          </Anchor>
          .
        </>
      )}
    </Empty>
  );
}

export default function ModelPage() {
  const { params, manager } = useModelProject();
  const [training, train] = useDisclosure();
  const [annotating, annotate] = useDisclosure();
  const query = $api.useQuery(
    "get",
    "/v1/projects/{project}/model",
    { params, headers: BACKGROUND },
    { refetchInterval: ({ state }) => (state.data?.job ? 1000 : 5000) },
  );
  const { job, number } = query.data ?? {};
  // Training also starts and ends by itself, in the background.
  useEffect(() => {
    void refresh("/models");
    void refresh("/model/curve");
  }, [job, number]);
  return (
    <>
      <PageHeader
        title="Model"
        description="It suggests annotations, and learns from this project’s finished documents."
      >
        {job && <Badge role="status">Training</Badge>}
        {manager && (
          <>
            <Button variant="default" disabled={!number} onClick={annotate.open}>
              Annotate the corpus
            </Button>
            <Button onClick={train.open}>Train</Button>
          </>
        )}
      </PageHeader>
      <Loaded query={query}>
        {(status) => (
          <Stack>
            {status.failure && !training && (
              <Alert color="yellow" title="The last training failed">
                {status.failure}
              </Alert>
            )}
            {status.retrain.length > 0 && (
              <Alert color="yellow" title="Erased text">
                These versions learned from text that has since been erased:{" "}
                {status.retrain.join(", ")}. Train again, and then delete them.
              </Alert>
            )}
            {status.number ? <Trained status={status} number={status.number} /> : <Untrained />}
          </Stack>
        )}
      </Loaded>
      {training && <TrainDialog onClose={train.close} />}
      {annotating && <AnnotateDialog onClose={annotate.close} />}
    </>
  );
}

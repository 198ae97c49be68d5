import { Anchor, Button, Group, Stack, Table, Text, Title } from "@mantine/core";
import { Link } from "react-router";
import { $api, type Suggest } from "@/api/client";
import { refresh } from "@/api/queries";
import { workspacePath } from "@/app/project";
import { Empty, JobProgress, Loaded, TypeBadge } from "@/components";
import { score, when } from "@/lib/format";
import { useModelProject } from "./project";

const PLACES = 5;
const typed = (type: string | null) => (type ? <TypeBadge type={type} /> : "Nothing");

function Place({ mention }: { mention: Suggest["Mention"] }) {
  const { document, name, id, before, text, after } = mention;
  const to = workspacePath(useModelProject().project, document, { entity: id ?? undefined });
  return (
    <div>
      <Anchor component={Link} to={to} size="sm">
        {name}
      </Anchor>
      <Text size="sm" maw={640} style={{ overflowWrap: "anywhere" }}>
        {before}
        <b>
          <u>{text}</u>
        </b>
        {after}
      </Text>
    </div>
  );
}

function Found({ created, doubts, inconsistencies }: Suggest["Doubts"]) {
  if (!created) {
    return (
      <Empty title="Not run yet">Choose “Find errors” once some documents are finished.</Empty>
    );
  }
  return (
    <>
      <Text size="sm">
        Last run {when(created)}.
        {!doubts.length && !inconsistencies.length && " Nothing stood out."}
      </Text>
      {doubts.length > 0 && (
        <section>
          <Title order={2}>Where the model disagrees</Title>
          <Table
            aria-label="Where the model disagrees"
            data={{
              head: ["Place", "Annotated as", "The model prefers", "Doubt"],
              body: doubts.map((doubt) => [
                <Place mention={doubt} />,
                typed(doubt.type),
                typed(doubt.suggested),
                score(doubt.score),
              ]),
            }}
          />
        </section>
      )}
      {inconsistencies.length > 0 && (
        <section>
          <Title order={2}>One phrase, labelled in different ways</Title>
          <Table
            aria-label="One phrase, labelled in different ways"
            data={{
              head: ["Phrase", "Labelled as", "The exceptions"],
              body: inconsistencies.map(({ text, counts, mentions }) => [
                text,
                Object.entries(counts)
                  .map(([type, times]) => `${type || "Nothing"} × ${times}`)
                  .join(", "),
                <Stack gap={6}>
                  {mentions.slice(0, PLACES).map((mention, index) => (
                    <Place key={index} mention={mention} />
                  ))}
                  {mentions.length > PLACES && `…and ${mentions.length - PLACES} more`}
                </Stack>,
              ]),
            }}
          />
        </section>
      )}
    </>
  );
}

export function Doubts() {
  const { params } = useModelProject();
  const doubts = $api.useQuery("get", "/v1/projects/{project}/model/doubts", { params });
  const find = $api.useMutation("post", "/v1/projects/{project}/model/doubts");
  return (
    <Stack>
      <Group justify="space-between">
        <Text size="sm" c="dimmed">
          Each finished document is checked by a model that never saw it. These are places to look
          at again, not verdicts.
        </Text>
        <Button variant="default" onClick={() => find.mutate({ params })}>
          Find errors
        </Button>
      </Group>
      <JobProgress job={find.data} onEnd={() => refresh("/model/doubts")} />
      <Loaded query={doubts}>{(found) => <Found {...found} />}</Loaded>
    </Stack>
  );
}

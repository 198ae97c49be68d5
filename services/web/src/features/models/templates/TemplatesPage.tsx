import { Button, Grid, Stack, Tabs, Text } from "@mantine/core";
import { useState } from "react";
import { $api, type Suggest } from "@/api/client";
import { notifyDone } from "@/api/queries";
import { useSchema } from "@/app/project";
import { ErrorNote, LeaveGuard, Loaded, PageHeader } from "@/components";
import { useModelProject } from "../project";
import { fromDraft, toDraft } from "./draft";
import { Lists } from "./Lists";
import { Preview } from "./Preview";
import { Sentences } from "./Sentences";

function Editor({ stored }: { stored: Suggest["Templates"] }) {
  const { params } = useModelProject();
  const [draft, setDraft] = useState(() => toDraft(stored));
  const [saved, setSaved] = useState(draft);
  const types = (useSchema().data?.entities ?? [])
    .filter((type) => !type.abstract)
    .map(({ name }) => name);
  const save = $api.useMutation("put", "/v1/projects/{project}/templates", {
    meta: { inline: true },
  });
  const unsaved = draft !== saved;

  function onSuccess() {
    setSaved(draft);
    notifyDone("Saved. The model is training.");
  }

  return (
    <>
      <PageHeader
        title="Templates"
        description="Sentence patterns and term lists teach the model before anyone has annotated."
      >
        <Text size="sm" c="dimmed" role="status">
          {unsaved && "Unsaved"}
        </Text>
        <Button
          disabled={!unsaved}
          loading={save.isPending}
          onClick={() => save.mutate({ params, body: fromDraft(draft) }, { onSuccess })}
        >
          Save and train
        </Button>
      </PageHeader>
      <Grid>
        <Grid.Col span={{ base: 12, md: 6 }}>
          <Stack>
            <ErrorNote error={save.error} />
            <Tabs defaultValue="sentences">
              <Tabs.List mb="md">
                <Tabs.Tab value="sentences">Sentences</Tabs.Tab>
                <Tabs.Tab value="lists">Word lists</Tabs.Tab>
                <Tabs.Tab value="terms">Terms by type</Tabs.Tab>
              </Tabs.List>
              <Tabs.Panel value="sentences">
                <Sentences
                  templates={draft.templates}
                  type={types[0] ?? "Type"}
                  onChange={(templates) => setDraft({ ...draft, templates })}
                />
              </Tabs.Panel>
              <Tabs.Panel value="lists">
                <Lists lists={draft.lists} onChange={(lists) => setDraft({ ...draft, lists })} />
              </Tabs.Panel>
              <Tabs.Panel value="terms">
                <Lists
                  lists={draft.terms}
                  types={types}
                  onChange={(terms) => setDraft({ ...draft, terms })}
                />
              </Tabs.Panel>
            </Tabs>
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 6 }}>
          <Preview draft={draft} />
        </Grid.Col>
      </Grid>
      {unsaved && <LeaveGuard />}
    </>
  );
}

export default function TemplatesPage() {
  const { project, params } = useModelProject();
  const templates = $api.useQuery(
    "get",
    "/v1/projects/{project}/templates",
    { params },
    { gcTime: 0 },
  );
  return <Loaded query={templates}>{(stored) => <Editor key={project} stored={stored} />}</Loaded>;
}

import {
  Autocomplete,
  Button,
  Group,
  Modal,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  TagsInput,
  Title,
} from "@mantine/core";
import { IconBulb } from "@tabler/icons-react";
import { useState } from "react";
import { $api, type Agreement } from "@/api/client";
import { hasStatus } from "@/api/errors";
import { notifyDone, refresh } from "@/api/queries";
import { useProject, useSchema } from "@/app/project";
import { Empty, ErrorNote, JobProgress, Loaded, PageHeader } from "@/components";
import { count, percent, when } from "@/lib/format";
import { capital } from "./parts/figures";
import { Grid } from "./parts/Grid";

function Adopt({ found, onDone }: { found: string[]; onDone: () => void }) {
  const { name: project } = useProject();
  const types = (useSchema().data?.entities ?? []).map(({ name }) => name);
  const [type, setType] = useState(found[0].split(" ").map(capital).join(""));
  const [parent, setParent] = useState("");
  const [terms, setTerms] = useState(found);
  const known = types.includes(type.trim());
  const adopt = $api.useMutation("post", "/v1/projects/{project}/discovery/adopt", {
    meta: { inline: true },
    onSuccess(adopted) {
      notifyDone(`${type} has ${count(adopted.terms, "term")}.`);
      void refresh("/versions");
      onDone();
    },
  });
  const body: Agreement["Adopt"] = {
    to: known ? "term" : "type",
    type: type.trim(),
    parent: parent || null,
    terms,
  };
  return (
    <Stack>
      <Autocomplete
        label="Type"
        description="Name a new type, or choose one that exists."
        data={types}
        filter={({ options }) => options}
        value={type}
        onChange={setType}
      />
      {!known && (
        <NativeSelect
          label="Below"
          data={[{ value: "", label: "The top of the hierarchy" }, ...types]}
          value={parent}
          onChange={({ target }) => setParent(target.value)}
        />
      )}
      <TagsInput
        label="Terms"
        description="The model learns to suggest these."
        value={terms}
        onChange={setTerms}
      />
      <ErrorNote error={adopt.error} />
      <Button
        disabled={!type.trim() || (known && !terms.length)}
        loading={adopt.isPending}
        onClick={() => adopt.mutate({ params: { path: { project } }, body })}
      >
        {known ? "Add the terms" : "Add the type"}
      </Button>
    </Stack>
  );
}

export default function Discovery() {
  const params = { path: { project: useProject().name } };
  const discovery = $api.useQuery("get", "/v1/projects/{project}/discovery", { params });
  const run = $api.useMutation("post", "/v1/projects/{project}/discovery");
  const [topics, setTopics] = useState<number | string>(12);
  const [found, setFound] = useState<string[]>();
  const close = () => setFound(undefined);
  const adopt = (words: string[]) => (
    <Button
      size="compact-sm"
      variant="subtle"
      aria-label={`Adopt ${words[0]}`}
      onClick={() => setFound(words)}
    >
      Adopt
    </Button>
  );
  const { data } = discovery;
  return (
    <>
      <PageHeader
        title="Discovery"
        description={data && `From ${count(data.documents, "document")}, ${when(data.created)}.`}
      >
        <Group gap="xs">
          <NumberInput
            aria-label="Topics"
            suffix=" topics"
            w={110}
            min={1}
            max={100}
            allowDecimal={false}
            hideControls
            value={topics}
            onChange={setTopics}
          />
          <Button
            onClick={() => run.mutate({ params, body: { topics: Number(topics) || undefined } })}
          >
            Read the corpus
          </Button>
        </Group>
      </PageHeader>
      <JobProgress job={run.data} onEnd={() => refresh("/discovery")} />
      {hasStatus(discovery.error, 404) ? (
        <Empty title="What is this corpus about?" icon={IconBulb}>
          Read the corpus to find its topics, and frequent phrases that nobody has annotated. Each
          can become a type or a term.
        </Empty>
      ) : (
        <Loaded query={discovery}>
          {({ topics, phrases }) => (
            <SimpleGrid cols={{ md: 2 }} spacing="xl">
              <section>
                <Title order={2}>Topics</Title>
                <Grid
                  label="Topics"
                  head={["Words", "Share", ""]}
                  rows={topics.map(({ words, share }) => [
                    words.join(", "),
                    percent(share),
                    adopt(words),
                  ])}
                />
              </section>
              <section>
                <Title order={2}>Phrases that nobody has annotated</Title>
                <Grid
                  label="Phrases"
                  head={["Phrase", "Documents", "Times", ""]}
                  rows={phrases.map((each) => [
                    each.text,
                    each.documents,
                    each.count,
                    adopt([each.text]),
                  ])}
                />
              </section>
            </SimpleGrid>
          )}
        </Loaded>
      )}
      <Modal opened={!!found} onClose={close} title="Make it a type or a term">
        {found && <Adopt found={found} onDone={close} />}
      </Modal>
    </>
  );
}

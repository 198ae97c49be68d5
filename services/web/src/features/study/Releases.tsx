import {
  Anchor,
  Button,
  Modal,
  NumberInput,
  SimpleGrid,
  Stack,
  Textarea,
  TextInput,
} from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDisclosure } from "@mantine/hooks";
import { IconPackage } from "@tabler/icons-react";
import { Link, useNavigate } from "react-router";
import { $api } from "@/api/client";
import { projectPath, useProject } from "@/app/project";
import { Empty, ErrorNote, JobProgress, Loaded, PageHeader } from "@/components";
import { when } from "@/lib/format";
import { capital, Note } from "./parts/figures";
import { Grid } from "./parts/Grid";

const SPLITS = ["train", "dev", "test"];
const releasePath = (project: string, release: string) =>
  projectPath(project, "releases", encodeURIComponent(release));

function NewRelease({ number }: { number: number }) {
  const { name: project } = useProject();
  const navigate = useNavigate();
  const form = useForm({
    initialValues: {
      name: `v${number}`,
      description: "",
      shares: { train: 80, dev: 10, test: 10 },
      seed: 0,
    },
  });
  const create = $api.useMutation("post", "/v1/projects/{project}/releases", {
    meta: { inline: true },
  });
  const amount = { required: true, hideControls: true, min: 0 };
  return (
    <form
      onSubmit={form.onSubmit((body) => create.mutate({ params: { path: { project } }, body }))}
    >
      <Stack gap="sm">
        <TextInput label="Name" required data-autofocus {...form.getInputProps("name")} />
        <Textarea label="Description" {...form.getInputProps("description")} />
        <SimpleGrid cols={4}>
          {SPLITS.map((split) => (
            <NumberInput
              key={split}
              label={capital(split)}
              suffix="%"
              {...amount}
              {...form.getInputProps(`shares.${split}`)}
            />
          ))}
          <NumberInput
            label="Seed"
            allowDecimal={false}
            {...amount}
            {...form.getInputProps("seed")}
          />
        </SimpleGrid>
        <Note>
          A patient’s documents share one split, and a document keeps the split that it has. A
          release can never be changed.
        </Note>
        <ErrorNote error={create.error} />
        <JobProgress
          job={create.data}
          onEnd={({ result }) => result && navigate(releasePath(project, String(result.name)))}
        />
        <Button type="submit" loading={create.isPending}>
          Freeze the gold
        </Button>
      </Stack>
    </form>
  );
}

export default function Releases() {
  const { name: project, role } = useProject();
  const [opened, { open, close }] = useDisclosure();
  const releases = $api.useQuery("get", "/v1/projects/{project}/releases", {
    params: { path: { project } },
  });
  return (
    <>
      <PageHeader
        title="Releases"
        description="Unchangeable versions of the gold corpus, each with a datasheet."
      >
        {role === "manager" && (
          <Button disabled={releases.isFetching} onClick={open}>
            New release
          </Button>
        )}
      </PageHeader>
      <Loaded query={releases}>
        {({ items }) =>
          items.length ? (
            <Grid
              label="Releases"
              head={["Release", "Documents", ...SPLITS.map(capital), "Guidelines", "By", "Made"]}
              rows={items.map((each) => [
                <Anchor component={Link} size="sm" to={releasePath(project, each.name)}>
                  {each.name}
                </Anchor>,
                each.documents.toLocaleString(),
                ...SPLITS.map((split) => each.splits[split].documents.toLocaleString()),
                `Version ${each.version}`,
                each.user,
                when(each.created),
              ])}
            />
          ) : (
            <Empty title="No releases yet" icon={IconPackage}>
              Settle the open differences and finish the reviews. Then a manager can freeze the gold
              here.
            </Empty>
          )
        }
      </Loaded>
      <Modal opened={opened} onClose={close} title="New release">
        <NewRelease number={(releases.data?.items.length ?? 0) + 1} />
      </Modal>
    </>
  );
}

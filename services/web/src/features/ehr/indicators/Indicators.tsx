import { Alert, Button, Group, Menu, Modal, NativeSelect, Tabs, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconChartDots } from "@tabler/icons-react";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { $api } from "@/api/client";
import { hasStatus } from "@/api/errors";
import { download } from "@/api/files";
import { notifyError, refresh } from "@/api/queries";
import { useProject } from "@/app/project";
import { Empty, JobProgress, Loaded, PageHeader } from "@/components";
import type { Query } from "./figures";
import { Links } from "./Links";
import { Overview } from "./Overview";
import { Settings } from "./Settings";

function Report({ asked }: { asked: Query }) {
  const params = { path: { project: useProject().name }, query: asked };
  const report = $api.useQuery(
    "get",
    "/v1/projects/{project}/indicators",
    { params },
    {
      placeholderData: keepPreviousData,
      retry: (_, error) => hasStatus(error, 503),
      retryDelay: 2000,
    },
  );
  if (hasStatus(report.failureReason, 503)) {
    return (
      <Empty title="Getting ready">{report.failureReason.message} This page will follow.</Empty>
    );
  }
  return (
    <Loaded query={report}>
      {(data) => (
        <Tabs defaultValue="figures" keepMounted={false}>
          <Tabs.List mb="sm">
            <Tabs.Tab value="figures">Figures</Tabs.Tab>
            <Tabs.Tab value="links">Links ({data.doubtful_links} in doubt)</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="figures">
            {data.procedures ? (
              <Overview report={data} asked={asked} />
            ) : (
              <Empty icon={IconChartDots} title="No procedures">
                Widen the dates, or import colonoscopy reports with “patient”, “date”, “author” and
                “age” in their metadata.
              </Empty>
            )}
          </Tabs.Panel>
          <Tabs.Panel value="links">
            <Links />
          </Tabs.Panel>
        </Tabs>
      )}
    </Loaded>
  );
}

export default function Indicators() {
  const { name: project, role } = useProject();
  const params = { path: { project } };
  const [asked, setAsked] = useState<Query>({ period: "quarter" });
  const [editing, { open, close }] = useDisclosure();
  const settings = $api.useQuery("get", "/v1/projects/{project}/indicators/settings", { params });
  const reread = $api.useMutation("post", "/v1/projects/{project}/indicators/refresh");
  const bound = (name: keyof Query) => ({
    size: "xs",
    defaultValue: asked[name],
    onChange: ({ target }: { target: { value: string } }) =>
      setAsked({ ...asked, [name]: target.value || undefined }),
  });
  const save = (table: string) => () => {
    const query = new URLSearchParams(Object.entries(asked).filter(([, value]) => value));
    const address = `/v1/projects/${encodeURIComponent(project)}/indicators/${table}.csv?${query}`;
    download(address, `${table}.csv`).catch(notifyError);
  };
  if (hasStatus(settings.error, 422)) {
    return (
      <>
        <PageHeader title="Quality indicators" />
        <Empty icon={IconChartDots} title="These are for colonoscopy projects">
          Start one project from the colonoscopy pack and one from colon-pathology, then open this
          page in the first.
        </Empty>
      </>
    );
  }
  return (
    <>
      <PageHeader title="Quality indicators">
        <Group gap="xs" align="flex-end">
          <TextInput label="From" type="date" max="9999-12-31" {...bound("date_from")} />
          <TextInput label="To" type="date" max="9999-12-31" {...bound("date_to")} />
          <NativeSelect label="By" data={["month", "quarter", "year"]} {...bound("period")} />
          <Menu>
            <Menu.Target>
              <Button size="xs" variant="default">
                Export
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={save("figures")}>Every figure, as CSV</Menu.Item>
              <Menu.Item onClick={save("procedures")}>Every procedure, as CSV</Menu.Item>
            </Menu.Dropdown>
          </Menu>
          {role === "manager" && (
            <>
              <Button
                size="xs"
                variant="default"
                title="Read every report again, with today's model"
                onClick={() =>
                  reread.mutate({ params: { ...params, query: { everything: true } } })
                }
              >
                Read again
              </Button>
              <Button size="xs" variant="default" onClick={open}>
                Settings
              </Button>
            </>
          )}
        </Group>
      </PageHeader>
      <JobProgress job={reread.data} onEnd={() => refresh("/indicators")} />
      <Loaded query={settings}>
        {(now) => (
          <>
            {!now.pathology?.length && (
              <Alert color="yellow" mb="sm">
                No pathology is linked, so detection cannot be counted. A manager chooses its
                project under “Settings”.
              </Alert>
            )}
            <Report asked={asked} />
            <Modal opened={editing} onClose={close} title="Indicator settings">
              <Settings now={now} onDone={close} />
            </Modal>
          </>
        )}
      </Loaded>
    </>
  );
}

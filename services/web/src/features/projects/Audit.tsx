import { Alert, Anchor, Button, Code, Group, Table, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { IconDownload, IconHistory } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { $api, api, body, type Documents } from "@/api/client";
import { download } from "@/api/files";
import { useOptionalProject, useProjects, workspacePath } from "@/app/project";
import { useUser } from "@/app/session";
import { Empty, Loaded, PageHeader } from "@/components";
import { count, when } from "@/lib/format";
import { filled } from "./common";
import { Pager } from "./Pager";

const BLANK = { user: "", action: "", document: "", since: "", until: "" };

function Entries({ entries }: { entries: Documents["AuditEntry"][] }) {
  const names = new Map(useProjects().data?.map(({ id, name }) => [id, name]));
  const documents = ({ documents: ids, project }: Documents["AuditEntry"]) => {
    const name = names.get(project ?? "");
    if (ids.length !== 1) return ids.length ? count(ids.length, "document") : "";
    if (!name) return ids[0];
    return (
      <Anchor component={Link} to={workspacePath(name, ids[0])} size="sm">
        {ids[0]}
      </Anchor>
    );
  };
  const row = (entry: Documents["AuditEntry"]) => [
    when(entry.at),
    entry.user,
    entry.action,
    names.get(entry.project ?? "") ?? entry.project,
    documents(entry),
    entry.owner,
  ];
  const head = ["When", "User", "Action", "Project", "Documents", "Layer or member"];
  return <Table data={{ head, body: entries.map(row) }} />;
}

function Verdict({ intact, entries, head, problem }: Documents["AuditCheck"]) {
  return (
    <Alert
      mb="md"
      color={intact ? "teal" : "red"}
      title={intact ? "Intact" : "The log was altered"}
    >
      {problem ?? `${count(entries, "entry", "entries")} checked.`} Keep this head elsewhere, so
      that a later check can show a cut tail: <Code>{head}</Code>
    </Alert>
  );
}

export default function Audit() {
  const project = useOptionalProject()?.name ?? "";
  const form = useForm({ initialValues: BLANK });
  const [{ since, until, ...wanted }, setWanted] = useState(BLANK);
  const [trail, setTrail] = useState<string[]>([]);
  const moment = (day: string, time: string) => day && new Date(`${day}T${time}`).toISOString();
  const days = { since: moment(since, "00:00"), until: moment(until, "23:59:59.999") };
  const query = filled({ project, ...wanted, ...days });
  const page = $api.useQuery("get", "/v1/audit", {
    params: { query: { ...query, cursor: trail.at(-1) } },
  });
  const check = useMutation({ mutationFn: () => body(api.GET("/v1/audit/check")) });
  const save = useMutation({
    mutationFn: () => download(`/v1/audit/export?${new URLSearchParams(query)}`, "audit.jsonl"),
  });
  const filter = form.onSubmit((values) => {
    setWanted(values);
    setTrail([]);
  });
  return (
    <>
      <PageHeader
        title="Audit log"
        description="Who read or changed what. It holds ids, and no text."
      >
        {useUser().admin && (
          <Button variant="default" loading={check.isPending} onClick={() => check.mutate()}>
            Check for tampering
          </Button>
        )}
        <Button
          variant="default"
          leftSection={<IconDownload size={16} />}
          loading={save.isPending}
          onClick={() => save.mutate()}
        >
          Download
        </Button>
      </PageHeader>
      {check.data && <Verdict {...check.data} />}
      <form onSubmit={filter}>
        <Group align="flex-end" gap="xs" mb="md">
          <TextInput label="User" {...form.getInputProps("user")} />
          <TextInput label="Action" placeholder="document.read" {...form.getInputProps("action")} />
          <TextInput label="Document id" {...form.getInputProps("document")} />
          <TextInput label="From" type="date" {...form.getInputProps("since")} />
          <TextInput label="To" type="date" {...form.getInputProps("until")} />
          <Button type="submit">Filter</Button>
        </Group>
      </form>
      <Loaded query={page}>
        {({ items, next }) =>
          items.length ? (
            <>
              <Entries entries={items} />
              <Pager trail={trail} next={next} onChange={setTrail} />
            </>
          ) : (
            <Empty icon={IconHistory} title="No entry matches">
              Clear a filter, or widen the dates.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

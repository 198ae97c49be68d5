import { Button, Card, Group, MultiSelect, Table, Text, TextInput, Title } from "@mantine/core";
import { useForm } from "@mantine/form";
import {
  IconArrowsMove,
  IconCheck,
  IconEqual,
  IconPlus,
  IconPointFilled,
  IconTimeline,
  IconTrendingDown,
  IconTrendingUp,
} from "@tabler/icons-react";
import { useState } from "react";
import { create } from "zustand";
import { $api, type Ehr } from "@/api/client";
import { useProject, useProjects } from "@/app/project";
import { Empty, Loaded, PageHeader } from "@/components";
import { count } from "@/lib/format";
import { ReportLink, Sentence } from "./parts";

type Track = Ehr["Track"];
type Event = Ehr["TimelineEvent"];

const LOOKS = {
  appeared: { color: "orange", Icon: IconPlus },
  worsened: { color: "red", Icon: IconTrendingUp },
  unchanged: { color: "gray", Icon: IconEqual },
  improved: { color: "blue", Icon: IconTrendingDown },
  moved: { color: "violet", Icon: IconArrowsMove },
  resolved: { color: "teal", Icon: IconCheck },
  mentioned: { color: "gray", Icon: IconPointFilled },
};

// In memory, so that the patient is in no address, and is still there after a visit to a report.
const useAsked = create<Record<string, Ehr["TimelineRequest"] | undefined>>(() => ({}));

const title = ({ name, side }: Track) => (side ? `${name}, ${side}` : name);

function wording(track: Track, { course, uncertain }: Event) {
  const word = course === "resolved" && track.kind === "device" ? "removed" : course;
  return uncertain ? `${word}?` : word;
}

function Chart({ reports, tracks }: Ehr["Timeline"]) {
  const [chosen, choose] = useState<{ track: Track; event: Event }>();
  const cell = (track: Track, report: number) => {
    const event = track.events.find((each) => each.report === report);
    if (!event) return null;
    const { color, Icon } = LOOKS[event.course];
    return (
      <Button
        size="compact-sm"
        color={color}
        variant="light"
        aria-pressed={chosen?.event === event}
        style={chosen?.event === event ? { boxShadow: "0 0 0 2px currentColor" } : undefined}
        leftSection={<Icon size={14} />}
        onClick={() => choose({ track, event })}
      >
        {wording(track, event)}
      </Button>
    );
  };
  return (
    <>
      <Table.ScrollContainer minWidth={200 + 130 * reports.length} type="native">
        <Table aria-label="Timeline">
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Finding or device</Table.Th>
              {reports.map(({ document, date }) => (
                <Table.Th key={document}>{date.slice(0, 16).replace("T", " ")}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {tracks.map((track) => (
              <Table.Tr key={title(track)}>
                <Table.Th
                  scope="row"
                  fw={500}
                  pos="sticky"
                  left={0}
                  bg="var(--mantine-color-body)"
                  style={{ zIndex: 1 }}
                >
                  {title(track)}
                </Table.Th>
                {reports.map(({ document }, n) => (
                  <Table.Td key={document}>{cell(track, n)}</Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      <Card mt="md" pos="sticky" bottom={12} aria-live="polite" style={{ zIndex: 2 }}>
        {chosen ? (
          <>
            <Title order={2}>
              {title(chosen.track)}: {wording(chosen.track, chosen.event)}
            </Title>
            <Sentence of={chosen.event.sentence} mark={chosen.event.span} />
            <Group gap="xs">
              <ReportLink report={reports[chosen.event.report]} entity={chosen.event.entity} />
              <Text size="sm" c="dimmed">
                Read from {reports[chosen.event.report].owner ?? "suggestions"}.
                {!chosen.event.stated &&
                  " The report states no change; this follows from the series."}
              </Text>
            </Group>
          </>
        ) : (
          <Text size="sm" c="dimmed">
            Choose an entry to see its sentence. A question mark means that the report is unsure.
          </Text>
        )}
      </Card>
    </>
  );
}

function Result({ asked }: { asked: Ehr["TimelineRequest"] }) {
  const query = $api.useQuery("post", "/v1/timeline", { body: asked }, { gcTime: 0 });
  return (
    <Loaded query={query}>
      {(timeline) => (
        <>
          {timeline.undated.length > 0 && (
            <Text size="sm" mb="xs">
              {count(timeline.undated.length, "report")} left out for want of a date:{" "}
              {timeline.undated.slice(0, 10).join(", ")}.
            </Text>
          )}
          {timeline.tracks.length ? (
            <Chart key={query.dataUpdatedAt} {...timeline} />
          ) : timeline.reports.length ? (
            <Empty title="No findings">
              Nothing was found in {count(timeline.reports.length, "report")}. Try more projects.
            </Empty>
          ) : (
            <Empty title="No dated report of this patient">
              Check the id and its case. Each document needs “patient” and “date” in its metadata.
            </Empty>
          )}
        </>
      )}
    </Loaded>
  );
}

export default function Timeline() {
  const { name } = useProject();
  const asked = useAsked((all) => all[name]);
  const form = useForm({ initialValues: asked ?? { patient: "", projects: [name] } });
  const projects = useProjects().data?.filter(({ role }) => role !== "annotator") ?? [];
  return (
    <>
      <PageHeader
        title="Timeline"
        description="One patient's findings and devices across their reports. Gold is read where it is finished, and otherwise the model."
      />
      <form onSubmit={form.onSubmit((values) => useAsked.setState({ [name]: values }))}>
        <Group align="flex-end" mb="lg">
          <TextInput
            label="Patient"
            required
            autoComplete="off"
            {...form.getInputProps("patient")}
          />
          <MultiSelect
            label="Projects"
            miw={260}
            data={projects.map((each) => each.name)}
            {...form.getInputProps("projects")}
          />
          <Button type="submit" disabled={!form.values.projects.length}>
            Show
          </Button>
        </Group>
      </form>
      {asked ? (
        <Result asked={asked} />
      ) : (
        <Empty icon={IconTimeline} title="Choose a patient">
          Type their id, as it stands in the documents’ metadata.
        </Empty>
      )}
    </>
  );
}

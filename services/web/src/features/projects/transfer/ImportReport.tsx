import { Alert, Badge, List, NativeSelect, Table, Text } from "@mantine/core";
import type { Documents } from "@/api/client";
import { useSchema } from "@/app/project";
import { count } from "@/lib/format";
import { namesOf, orElse } from "../common";
import { Notes } from "./Notes";

type Report = Documents["ImportReport"];
const GROUPS = { entities: "Entity", relations: "Relation", sections: "Section" };
const DEPARTURES = 8;

export function Summary({ report, preview }: { report: Report; preview: boolean }) {
  const { documents, failed, problems, warnings, skipped } = report;
  const tallies = {
    new: report.created,
    "already here": report.existing,
    corrected: report.superseded,
    withdrawn: report.withdrawn,
    "with no annotations": report.unannotated,
    "cannot be imported": failed,
  };
  const title = count(documents, "document") + (preview ? " ready to import" : " imported");
  const parts = Object.entries(tallies).filter(([, number]) => number);
  return (
    <>
      <Alert title={title} color={failed || !documents ? "yellow" : preview ? "blue" : "teal"}>
        {parts.map(([what, number]) => `${number.toLocaleString()} ${what}`).join(", ") ||
          "These files hold no document"}
        .{preview && " Nothing is stored yet."}
      </Alert>
      <Notes lists={{ Problems: problems, Warnings: warnings, "Skipped files": skipped }} />
    </>
  );
}

interface MappingProps {
  /** As the files name them. */
  uses: Report["types"];
  mapping: Record<string, string>;
  onChange: (mapping: Record<string, string>) => void;
}

export function TypeMapping({ uses, mapping, onChange }: MappingProps) {
  const schema = useSchema().data;
  const row = ({ group, name, count, declared, suggestion }: Report["types"][number]) => [
    name,
    GROUPS[group],
    count.toLocaleString(),
    declared ? (
      <Badge color="teal">In the schema</Badge>
    ) : (
      <Badge color="yellow">{suggestion ? `Is it ${suggestion}?` : "Not in the schema"}</Badge>
    ),
    <NativeSelect
      aria-label={`Store ${name} as`}
      size="xs"
      data={orElse("As it is", namesOf(schema?.[group]))}
      value={Object.hasOwn(mapping, name) ? mapping[name] : ""}
      onChange={({ target }) => onChange({ ...mapping, [name]: target.value })}
    />,
  ];
  if (!uses.length) return null;
  const body = [...uses].sort((a, b) => +a.declared - +b.declared).map(row);
  const head = ["Type in the files", "Kind", "Count", "Schema", "Store as"];
  return <Table verticalSpacing={3} data={{ head, body }} />;
}

export function Departures({ departures }: Pick<Report, "departures">) {
  const causes = Object.entries(departures);
  if (!causes.length) return null;
  return (
    <div>
      <Text size="sm" fw={600}>
        Kept, though outside the schema
      </Text>
      <List size="sm">
        {causes.slice(0, DEPARTURES).map(([cause, documents]) => (
          <List.Item key={cause}>
            {cause} ({count(documents, "document")})
          </List.Item>
        ))}
        {causes.length > DEPARTURES && <List.Item>{causes.length - DEPARTURES} more.</List.Item>}
      </List>
    </div>
  );
}

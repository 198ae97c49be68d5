import { ActionIcon, Button, Code, Group, Pagination, Stack, Table, Textarea } from "@mantine/core";
import { IconPlus, IconTrash } from "@tabler/icons-react";
import { useState } from "react";

const PAGE = 10;
const marks = (type: string) => [
  [`[words](${type})`, "An entity"],
  [`[words](${type} Name=Value)`, "…with an attribute"],
  ["{drug}", "An item of the word list “drug”"],
  ["{drug?}", "The same, or nothing"],
  ["{drug:Name}", "The item is also that attribute of the entity around it"],
  ["{(daily|a day)}", "One of these"],
  [`[words](${type} #a modifies>b)`, "Names the entity a, and relates it to the entity b"],
];

interface Props {
  templates: string[];
  /** One of the project's types, for the examples. */
  type: string;
  onChange: (templates: string[]) => void;
}

export function Sentences({ templates, type, onChange }: Props) {
  const [asked, setPage] = useState(1);
  const shown = templates.length ? templates : [""];
  const pages = Math.ceil(shown.length / PAGE);
  const page = Math.min(asked, pages);
  const first = (page - 1) * PAGE;
  return (
    <Stack gap="xs">
      {shown.slice(first, first + PAGE).map((template, offset) => {
        const at = first + offset;
        return (
          <Group key={at} gap={4} wrap="nowrap">
            <Textarea
              aria-label={`Template ${at + 1}`}
              placeholder={`She {(has|reports)} [{words}](${type}).`}
              leftSection={<small>{at + 1}</small>}
              styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
              flex={1}
              autosize
              spellCheck={false}
              value={template}
              onChange={({ target }) =>
                onChange(shown.map((old, n) => (n === at ? target.value : old)))
              }
            />
            <ActionIcon
              aria-label={`Remove template ${at + 1}`}
              onClick={() => onChange(shown.filter((_, n) => n !== at))}
            >
              <IconTrash size={16} />
            </ActionIcon>
          </Group>
        );
      })}
      <Group justify="space-between">
        <Button
          variant="default"
          leftSection={<IconPlus size={16} />}
          onClick={() => {
            onChange([...shown, ""]);
            setPage(Math.ceil((shown.length + 1) / PAGE));
          }}
        >
          Add a template
        </Button>
        <Pagination
          total={pages}
          value={page}
          onChange={setPage}
          size="sm"
          withControls={false}
          hideWithOnePage
        />
      </Group>
      <Table
        aria-label="Marks"
        mt="sm"
        data={{
          head: ["Write", "For"],
          body: marks(type).map(([mark, use]) => [<Code>{mark}</Code>, use]),
        }}
      />
    </Stack>
  );
}

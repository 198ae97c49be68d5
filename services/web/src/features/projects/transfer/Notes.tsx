import { Accordion, Button, Table, Text } from "@mantine/core";
import type { Documents } from "@/api/client";
import { saveFile } from "@/api/files";

const SHOWN = 100;
type Note = Documents["FileNote"];

const place = ({ file, line }: Note) => (line ? `${file} line ${line}` : file);

/** Lists of what went wrong, by title. The first list starts open. */
export function Notes({ lists }: { lists: Record<string, Note[]> }) {
  const titles = Object.keys(lists);
  const filled = titles.filter((title) => lists[title].length);
  const save = (title: string) =>
    saveFile(new Blob(lists[title].map((n) => `${place(n)}: ${n.cause}\n`)), `${title}.txt`);
  if (!filled.length) return null;
  return (
    <Accordion variant="contained" multiple defaultValue={["0"]}>
      {filled.map((title) => (
        <Accordion.Item key={title} value={`${titles.indexOf(title)}`}>
          <Accordion.Control>
            <Text size="sm" fw={600} span>
              {title} ({lists[title].length.toLocaleString()})
            </Text>
          </Accordion.Control>
          <Accordion.Panel>
            <Table
              style={{ overflowWrap: "anywhere" }}
              data={{ body: lists[title].slice(0, SHOWN).map((n) => [place(n), n.cause]) }}
            />
            {lists[title].length > SHOWN && (
              <Button mt="xs" size="compact-sm" variant="subtle" onClick={() => save(title)}>
                These are the first {SHOWN}. Download the list
              </Button>
            )}
          </Accordion.Panel>
        </Accordion.Item>
      ))}
    </Accordion>
  );
}

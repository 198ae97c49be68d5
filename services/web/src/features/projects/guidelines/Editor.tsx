import {
  ActionIcon,
  Button,
  Card,
  Checkbox,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  Textarea,
  TextInput,
} from "@mantine/core";
import { useForm } from "@mantine/form";
import { useInputState } from "@mantine/hooks";
import { IconX } from "@tabler/icons-react";
import type { Documents } from "@/api/client";
import type { Schema } from "@/app/project";
import { Markdown } from "@/components/Markdown";
import { orElse } from "../common";
import { Example, guidelineOf, type Guidelines, topics } from "./Manual";

/** "a [small] effusion" as its text, and the spans of its bracketed parts in code points. */
function unmark(marked: string) {
  const spans: number[][] = [];
  let text = "";
  for (const [index, part] of marked.split(/\[([^[\]]+)\]/).entries()) {
    if (index % 2) spans.push([[...text].length, [...(text + part)].length]);
    text += part;
  }
  return { text, spans };
}

function NewExample({ onAdd }: { onAdd: (example: Omit<Documents["Example"], "type">) => void }) {
  const form = useForm({ initialValues: { marked: "", note: "", counter: false } });
  const add = form.onSubmit(({ marked, ...rest }) => {
    onAdd({ ...unmark(marked), ...rest });
    form.reset();
  });
  return (
    <form onSubmit={add}>
      <TextInput
        label="New example"
        description="Put [brackets] round what is marked. Use no patient’s words."
        required
        {...form.getInputProps("marked")}
      />
      <Group mt="xs">
        <TextInput aria-label="Why" placeholder="Why" flex={1} {...form.getInputProps("note")} />
        <Checkbox
          label="What not to mark"
          {...form.getInputProps("counter", { type: "checkbox" })}
        />
        <Button type="submit" variant="default">
          Add example
        </Button>
      </Group>
    </form>
  );
}

interface Props {
  schema: Schema;
  guidelines: Guidelines;
  onChange: (guidelines: Guidelines) => void;
}

export function Editor({ schema, guidelines, onChange }: Props) {
  const [topic, setTopic] = useInputState("");
  const { types, examples = [] } = guidelines;
  const text = topic ? guidelineOf(guidelines, topic) : (guidelines.text ?? "");
  const change = (part: Guidelines) => onChange({ ...guidelines, ...part });
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
      <Stack gap="sm">
        <NativeSelect
          label="Guideline for"
          data={orElse("The whole project", topics(schema, guidelines))}
          value={topic}
          onChange={setTopic}
        />
        <Textarea
          label="Text, in Markdown"
          rows={topic ? 11 : 19}
          resize="vertical"
          value={text}
          onChange={({ target: { value } }) =>
            change(topic ? { types: { ...types, [topic]: value } } : { text: value })
          }
        />
        {topic && (
          <NewExample onAdd={(e) => change({ examples: [...examples, { ...e, type: topic }] })} />
        )}
      </Stack>
      <Card component="section" aria-label="Preview">
        <Markdown>{text || "*A preview appears here as you type.*"}</Markdown>
        {examples
          .filter(({ type }) => type === topic)
          .map((example, index) => (
            <Group key={index} mt="xs" justify="space-between" wrap="nowrap">
              <Example {...example} />
              <ActionIcon
                aria-label={`Remove example ${index + 1}`}
                onClick={() => change({ examples: examples.filter((e) => e !== example) })}
              >
                <IconX size={16} />
              </ActionIcon>
            </Group>
          ))}
      </Card>
    </SimpleGrid>
  );
}

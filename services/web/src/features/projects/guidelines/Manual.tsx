import { Stack, Text, Title } from "@mantine/core";
import { IconBook2 } from "@tabler/icons-react";
import type { Documents } from "@/api/client";
import { type Schema, useProject } from "@/app/project";
import { Empty, Marked } from "@/components";
import { Markdown } from "@/components/Markdown";
import { namesOf } from "../common";

export type Guidelines = Documents["Guidelines"];

/** Everything that can have a guideline of its own, in the schema's order. */
export function topics({ entities, relations, sections, labels }: Schema, guidelines: Guidelines) {
  const written = [
    ...Object.keys(guidelines.types ?? {}),
    ...(guidelines.examples ?? []).map(({ type }) => type),
  ];
  return [
    ...new Set([...[entities, relations, sections, labels].flatMap((g) => namesOf(g)), ...written]),
  ];
}

export const guidelineOf = ({ types = {} }: Guidelines, topic: string) =>
  Object.hasOwn(types, topic) ? types[topic] : "";

export function Example({ text, spans, counter, note }: Documents["Example"]) {
  return (
    <Text size="sm" pl="sm" style={{ borderLeft: "3px solid var(--line)" }}>
      <b>{counter ? "Not this: " : "Example: "}</b>
      <Marked text={text} spans={spans} />
      {note && <i> {note}</i>}
    </Text>
  );
}

export function Manual({ version }: { version: Documents["Version"] }) {
  const { guidelines, definition } = version;
  const manager = useProject().role === "manager";
  const examples = (topic: string) => guidelines.examples?.filter((e) => e.type === topic) ?? [];
  const written = topics(definition, guidelines).filter(
    (topic) => guidelineOf(guidelines, topic) || examples(topic).length,
  );
  if (!guidelines.text && !written.length) {
    return (
      <Empty icon={IconBook2} title="No guidelines yet">
        {manager ? "Write them under “Edit”." : "Ask the project’s manager to write some."} Each
        type’s guideline is shown beside it while annotating.
      </Empty>
    );
  }
  return (
    <Stack maw={780}>
      <Markdown>{guidelines.text ?? ""}</Markdown>
      {written.map((topic) => (
        <Stack key={topic} gap={6}>
          <Title order={2}>{topic}</Title>
          <Markdown>{guidelineOf(guidelines, topic)}</Markdown>
          {examples(topic).map((example, index) => (
            <Example key={index} {...example} />
          ))}
        </Stack>
      ))}
    </Stack>
  );
}

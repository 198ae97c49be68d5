import { ActionIcon, Button, Group, Select, Text } from "@mantine/core";
import { IconArrowsExchange, IconTrash, IconX } from "@tabler/icons-react";
import type { CSSProperties } from "react";
import { useTypeColor } from "@/components";
import { enter } from "../commands";
import { titleOf } from "../model/describe";
import { type Desk, useDesk, useDeskState } from "../model/desk";
import { amend, remove, retype, save } from "../model/editing";
import { type Annotation, type Entity, ofKind, type Relation, spansOf } from "../model/items";
import { Attributes } from "./Attributes";
import { Concepts } from "./Concepts";
import { NoteAndFlag } from "./Fields";
import { Origin } from "./Summary";

function typesFor({ rules, state }: Desk, item: Annotation): string[] {
  if (item.kind === "section") return (rules.schema.sections ?? []).map(({ name }) => name);
  if (item.kind === "entity")
    return rules.tree.filter((type) => !type.abstract).map(({ name }) => name);
  const [source, target] = [item.source, item.target].map(
    (id) => state.board.items.get(id)?.type ?? "",
  );
  return rules.between(source, target);
}

function Parts({ item }: { item: Entity }) {
  const desk = useDesk();
  return spansOf(item).map((span, index) => (
    <div key={index} className="row">
      <span>{desk.passage.slice(...span)}</span>
      <ActionIcon
        size={24}
        aria-label={`Remove part ${index + 1}`}
        onClick={() => save(desk, { ...item, spans: item.spans.toSpliced(index, 1) })}
      >
        <IconX size={14} />
      </ActionIcon>
    </div>
  ));
}

function Relations({ item }: { item: Entity }) {
  const desk = useDesk();
  const { items, order, suggested } = useDeskState(({ board }) => board);
  const relations = ofKind(order, "relation").filter(
    ({ source, target }) => source === item.id || target === item.id,
  );
  return (
    relations.length > 0 && (
      <section aria-label="Relations">
        <h2 className="eyebrow">Relations</h2>
        {relations.map(({ id, type, source, target }) => (
          <button key={id} className="row" onClick={() => desk.look({ active: id })}>
            <span>
              <small>{source === item.id ? `${type} → ` : `${type} ← `}</small>
              {titleOf(items.get(source === item.id ? target : source), items, desk.passage)}
            </span>
            {suggested.has(id) && <small>suggested</small>}
          </button>
        ))}
      </section>
    )
  );
}

function Reverse({ item }: { item: Relation }) {
  const desk = useDesk();
  const reversed = { ...item, source: item.target, target: item.source };
  return (
    typesFor(desk, reversed).includes(item.type) && (
      <Button
        size="xs"
        variant="default"
        leftSection={<IconArrowsExchange size={15} />}
        onClick={() => save(desk, reversed)}
      >
        Reverse the direction
      </Button>
    )
  );
}

export function AnnotationForm({ item }: { item: Annotation }) {
  const desk = useDesk();
  const color = useTypeColor();
  const title = titleOf(item, desk.state.board.items, desk.passage);
  return (
    <>
      <div>
        <Text className="quote" fw={550} lineClamp={2}>
          {title}
        </Text>
        <Origin item={item} />
      </div>
      <Group gap={4} wrap="nowrap" data-part="types">
        <Select
          flex={1}
          size="xs"
          aria-label="Type"
          searchable
          selectFirstOptionOnChange
          allowDeselect={false}
          comboboxProps={{ keepMounted: false }}
          leftSection={
            item.kind === "entity" && (
              <span className="swatch" style={{ "--tone": color(item.type) } as CSSProperties} />
            )
          }
          data={[...new Set([...typesFor(desk, item), item.type])]}
          value={item.type}
          onFocus={(event) => event.target.select()}
          onOptionSubmit={(type) => (retype(desk, item, type), enter("text"))}
        />
        <ActionIcon aria-label="Delete" onClick={() => (remove(desk, item), enter("text"))}>
          <IconTrash size={16} />
        </ActionIcon>
      </Group>
      {item.kind === "relation" && <Reverse item={item} />}
      {item.kind === "entity" && item.spans.length > 1 && (
        <section aria-label="Parts">
          <h2 className="eyebrow">Parts</h2>
          <Parts item={item} />
        </section>
      )}
      {item.kind === "relation" && <Attributes key={item.type} item={item} />}
      {item.kind === "entity" && (
        <Attributes key={item.type} item={item}>
          <Concepts
            mention={title.replaceAll(" … ", " ")}
            type={item.type}
            chosen={item.concepts ?? []}
            onChange={(concepts) => amend(desk, item, () => ({ concepts }))}
          />
          <Relations item={item} />
        </Attributes>
      )}
      <NoteAndFlag
        note={item.note}
        flagged={item.flagged}
        onChange={(change) => amend(desk, item, () => change)}
      />
    </>
  );
}

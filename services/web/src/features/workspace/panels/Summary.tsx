import { Text } from "@mantine/core";
import { Fragment } from "react";
import { TypeBadge } from "@/components";
import { percent } from "@/lib/format";
import { confidence } from "../model/board";
import { factsOf, titleOf } from "../model/describe";
import { useDesk, useDeskState } from "../model/desk";
import type { Item } from "../model/items";

const ORIGINS = {
  drawn: "",
  imported: "Imported",
  accepted: "Accepted suggestion",
  edited: "Edited suggestion",
};

export function Facts({ facts }: { facts: [name: string, value: string][] }) {
  return (
    facts.length > 0 && (
      <dl className="facts">
        {facts.map(([name, value], index) => (
          <Fragment key={index}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
    )
  );
}

export function Origin({ item }: { item: Item }) {
  const suggested = useDeskState(({ board }) => board.suggested.has(item.id));
  const kind = "origin" in item ? item.origin?.kind : undefined;
  return (
    <Text size="xs" c="dimmed">
      {suggested ? `Suggested, ${percent(confidence(item))} sure` : kind && ORIGINS[kind]}
    </Text>
  );
}

/** All that an annotation holds, to read. */
export function Summary({ item }: { item: Item }) {
  const { state, passage, rules } = useDesk();
  return (
    <div>
      {item.kind === "entity" ? (
        <TypeBadge type={item.type} />
      ) : (
        <div className="eyebrow">{item.type}</div>
      )}
      <Text size="sm" fw={550} mt={4} lineClamp={3} style={{ overflowWrap: "anywhere" }}>
        {titleOf(item, state.board.items, passage)}
      </Text>
      <Origin item={item} />
      <Facts facts={factsOf(item, rules)} />
    </div>
  );
}

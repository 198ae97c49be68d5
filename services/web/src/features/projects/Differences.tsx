import { List } from "@mantine/core";
import type { Documents } from "@/api/client";

const NOUNS = { entities: "Entity", relations: "Relation", sections: "Section", labels: "Label" };

export function Differences({ items }: { items: Documents["SchemaDifference"][] }) {
  return (
    <List size="sm">
      {items.map(({ group, name, change, detail }, index) => (
        <List.Item key={index}>
          {NOUNS[group]} <b>{name}</b> {change}
          {detail && (change === "changed" ? `: ${detail}` : ` ${detail}`)}
        </List.Item>
      ))}
    </List>
  );
}

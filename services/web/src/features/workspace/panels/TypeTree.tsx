import { Anchor, Text, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { type CSSProperties, Fragment, useEffect } from "react";
import { Link } from "react-router";
import { projectPath, useProject } from "@/app/project";
import { useTypeColor } from "@/components";
import { enter } from "../commands";
import { Keys } from "../keyboard";
import { useDesk } from "../model/desk";
import { assign } from "../model/editing";
import { fold } from "../model/items";
import type { Rules } from "../model/rules";
import { useCombobox } from "./useCombobox";

interface Row {
  name: string;
  kind: "entity" | "section";
  depth: number;
  abstract?: boolean;
}

/** The whole tree, or the types that match a search: by their start first, then the shorter. */
function rowsOf(rules: Rules, search: string): Row[] {
  const all: Row[] = [
    ...rules.tree.map((type) => ({ ...type, kind: "entity" as const })),
    ...(rules.schema.sections ?? []).map(({ name }) => ({
      name,
      depth: 0,
      kind: "section" as const,
    })),
  ];
  const wanted = fold(search);
  if (!wanted) return all;
  const rank = ({ name }: Row) => (fold(name).indexOf(wanted) + 1 || 100) * 1000 + name.length;
  return all
    .filter(
      ({ name, abstract }) =>
        !abstract &&
        [name, ...rules.lineage(name).map((one) => one.name)].some((one) =>
          fold(one).includes(wanted),
        ),
    )
    .map((row) => ({ ...row, depth: 0 }))
    .sort((a, b) => rank(a) - rank(b));
}

/** `onMark` hears of the type under the pointer or the arrow keys. */
export function TypeTree({ onMark }: { onMark: (type?: string) => void }) {
  const desk = useDesk();
  const project = useProject();
  const color = useTypeColor();
  const { search, marked, over } = useCombobox(-1);
  const rows = rowsOf(desk.rules, search);
  const name = rows[marked]?.name;
  useEffect(() => onMark(name), [name, onMark]);

  const box = over(rows, (row) => {
    if (row.abstract || !desk.editable) return;
    assign(desk, row.name, row.kind);
    enter("text");
  });
  if (!rows.length && !search) {
    return (
      <Text size="sm" c="dimmed">
        The schema has no types yet. A manager adds them in the{" "}
        <Anchor
          component={Link}
          to={projectPath(project.name, "schema")}
          inherit
          underline="always"
        >
          schema editor
        </Anchor>
        .
      </Text>
    );
  }
  return (
    <div className="type-tree" data-part="types">
      <TextInput
        {...box.input}
        aria-label="Search the types"
        placeholder="Search the types"
        leftSection={<IconSearch size={14} />}
        rightSection={<Keys keys="T" />}
      />
      <div {...box.list} className="types" aria-label="Types" tabIndex={0}>
        {rows.map((row, index) => {
          const key = row.kind === "entity" ? desk.rules.keyed.indexOf(row.name) : -1;
          return (
            <Fragment key={row.kind + row.name}>
              {row.kind === "section" && rows[index - 1]?.kind !== "section" && (
                <div className="eyebrow" aria-hidden>
                  Sections
                </div>
              )}
              <div
                {...box.row(index)}
                aria-disabled={row.abstract}
                aria-label={row.kind === "section" ? `${row.name}, a section` : undefined}
                style={
                  {
                    "--tone": row.kind === "entity" ? color(row.name) : undefined,
                    "--depth": row.depth,
                  } as CSSProperties
                }
              >
                <span title={row.name}>{row.name}</span>
                {key >= 0 && desk.editable && <Keys keys={`${(key + 1) % 10}`} />}
              </div>
            </Fragment>
          );
        })}
      </div>
      {!rows.length && <p className="hint">No type has that name.</p>}
    </div>
  );
}

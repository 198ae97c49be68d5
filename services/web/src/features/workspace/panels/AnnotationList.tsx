import { ActionIcon, Button, Switch } from "@mantine/core";
import { IconCheck, IconFlagFilled, IconNote, IconX } from "@tabler/icons-react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, memo, useEffect, useMemo, useRef } from "react";
import { useTypeColor } from "@/components";
import { count, percent } from "@/lib/format";
import type { Suggestions } from "../loading";
import { type Board, confidence } from "../model/board";
import { titleOf, valueText } from "../model/describe";
import { useDesk, useDeskState } from "../model/desk";
import { decide } from "../model/editing";
import { type Item, REMARK } from "../model/items";
import type { Rules } from "../model/rules";

type Row = Item | { kind: "heading"; id: string; type: string; size: number; toned: boolean };

const GROUPS: Partial<Record<Item["kind"], string>> = {
  label: "Document labels",
  section: "Sections",
};
const STATES = {
  off: "",
  hidden: "Suggestions are hidden",
  loading: "Looking for suggestions…",
  failed: "Suggestions are unavailable",
  training: "A first model is training",
  untrained: "Suggestions begin as you annotate",
};

function rowsOf({ order }: Board, rules: Rules): Row[] {
  const kinds = ["entity", "relation", "section", "label"];
  const rank = ([first]: Item[]) =>
    kinds.indexOf(first.kind) * 1e6 + rules.tree.findIndex(({ name }) => name === first.type);
  // Entities can be many, and making a name for each would be felt.
  const group = ({ kind, type }: Item) =>
    kind === "entity" ? type : `\t${GROUPS[kind] ?? `${kind} ${type}`}`;
  const groups = [...Map.groupBy(order, group)]
    .sort((a, b) => rank(a[1]) - rank(b[1]))
    .map(([id, items]): Row[] => {
      const { kind, type } = items[0];
      return [
        {
          kind: "heading",
          id: `heading ${id}`,
          type: GROUPS[kind] ?? type,
          size: items.length,
          toned: kind === "entity",
        },
        ...items,
      ];
    });
  return ([] as Row[]).concat(...groups);
}

const hasDetail = (item: Item) =>
  item.kind === "entity" &&
  Object.keys(item.attributes ?? {}).length + (item.concepts?.length ?? 0) > 0;

function detailOf(item: Item, rules: Rules): string {
  if (item.kind !== "entity") return "";
  const values = rules
    .values(item)
    .map(([name, value]) => (value === true ? name : valueText(value)));
  return [...values, ...(item.concepts ?? []).map(({ code, term }) => term || code)].join(" · ");
}

const Entry = memo(function Entry({
  item,
  title,
  active,
  suggested,
}: {
  item: Item;
  title: string;
  active: boolean;
  suggested: boolean;
}) {
  const desk = useDesk();
  const detail = detailOf(item, desk.rules);
  const name = item.kind in GROUPS ? item.type : title;
  const now = () => desk.state.board.items.get(item.id);
  return (
    <div
      className="entry"
      data-suggested={suggested || undefined}
      aria-current={active || undefined}
    >
      <button onClick={() => desk.look({ active: item.id })}>
        <span>
          {"flagged" in item && item.flagged && (
            <IconFlagFilled size={12} role="img" aria-label="Flagged" />
          )}
          {"note" in item && item.note && <IconNote size={13} role="img" aria-label="Has a note" />}
          {item.kind in GROUPS && <small>{item.type} </small>}
          {title}
        </span>
        {detail && <small>{detail}</small>}
      </button>
      {suggested && (
        <>
          <small>{percent(confidence(item))}</small>
          <ActionIcon
            size={24}
            color="teal"
            aria-label={`Accept ${name}`}
            onClick={() => decide(desk, now(), true)}
          >
            <IconCheck size={15} />
          </ActionIcon>
          <ActionIcon
            size={24}
            aria-label={`Reject ${name}`}
            onClick={() => decide(desk, now(), false)}
          >
            <IconX size={15} />
          </ActionIcon>
        </>
      )}
    </div>
  );
});

function Entries() {
  const desk = useDesk();
  const color = useTypeColor();
  const board = useDeskState(({ board }) => board);
  const active = useDeskState(({ focus }) => focus.active);
  const rows = useMemo(() => rowsOf(board, desk.rules), [board, desk]);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) =>
      rows[index].kind === "heading" ? 32 : hasDetail(rows[index]) ? 43 : 29,
    getItemKey: useMemo(() => (index: number) => rows[index].id, [rows]),
    overscan: 6,
    scrollPaddingStart: 36,
    scrollPaddingEnd: 36,
    useFlushSync: false,
  });
  const place = rows.findIndex(({ id }) => id === active);
  useEffect(() => void (place >= 0 && list.scrollToIndex(place)), [list, place]);
  return (
    <div ref={scroller} className="entries">
      {!rows.length && (
        <p className="hint">
          Nothing yet.{" "}
          {desk.editable && "Select some text and choose a type, and it is listed here."}
        </p>
      )}
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start, size }) => {
          const row = rows[index];
          const toned = row.kind === "entity" || (row.kind === "heading" && row.toned);
          return (
            <div
              key={row.id}
              style={
                {
                  top: start,
                  height: size,
                  "--tone": toned ? color(row.type) : undefined,
                } as CSSProperties
              }
            >
              {row.kind === "heading" ? (
                <h3>
                  <span className="swatch" /> <span>{row.type}</span> <small>{row.size}</small>
                </h3>
              ) : (
                <Entry
                  item={row}
                  title={titleOf(row, board.items, desk.passage)}
                  active={row.id === active}
                  suggested={board.suggested.has(row.id)}
                />
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function SuggestionBar({ suggestions: { state, toggle } }: { suggestions: Suggestions }) {
  const desk = useDesk();
  const open = useDeskState(({ board }) => board.suggested.size);
  if (state === "off") return null;
  return (
    <div className="suggestion-bar">
      <Switch
        size="xs"
        aria-label="Show suggestions"
        checked={state !== "hidden"}
        onChange={toggle}
      />
      <span>
        {state !== "ready"
          ? STATES[state]
          : open
            ? count(open, "suggestion")
            : "No suggestion is left"}
      </span>
      {open > 0 && (
        <Button
          size="compact-xs"
          h={24}
          variant="light"
          onClick={() => desk.set({ dialog: "confident" })}
        >
          Accept many
        </Button>
      )}
    </div>
  );
}

/** The right panel: annotations and suggestions, grouped by type. */
export function AnnotationList({ suggestions }: { suggestions: Suggestions }) {
  const desk = useDesk();
  const size = useDeskState(({ board }) => board.order.length - board.suggested.size);
  const remarked = useDeskState(({ board }) => {
    const whole = board.items.get(REMARK);
    return whole?.kind === "remark" && (whole.flagged || !!whole.note);
  });
  return (
    <aside className="annotations" aria-label="Annotations">
      <div className="titled">
        <h2>{count(size, "annotation")}</h2>
        <Button
          size="compact-xs"
          h={24}
          variant="subtle"
          leftSection={remarked && <IconNote size={14} />}
          onClick={() => desk.look({ active: REMARK })}
        >
          {desk.rules.schema.labels?.length ? "Labels and details" : "Document details"}
        </Button>
      </div>
      <SuggestionBar suggestions={suggestions} />
      <Entries />
    </aside>
  );
}

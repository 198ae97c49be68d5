import { Table, Text } from "@mantine/core";
import { PALETTE } from "@/lib/colors";
import { Action } from "../parts";
import {
  amount,
  type Definition,
  type Figure,
  interval,
  rowName,
  type Standing,
  standings,
} from "./figures";

const WIDTH = 150;

/** The figure in its interval, against the dashed target. */
function Range({ figure, target, most }: { figure: Figure; target: number; most: number }) {
  const x = (value: number) => 5 + ((WIDTH - 10) * value) / most;
  const { value, low, high } = figure;
  return (
    <svg width={WIDTH} height={24} aria-hidden display="block">
      <path d={`M${x(0)} 12H${x(most)}`} stroke="var(--line)" />
      <path d={`M${x(target)} 0V24`} stroke="currentColor" strokeDasharray="3 2" />
      {low !== null && high !== null && (
        <path d={`M${x(low)} 12H${x(high)}`} stroke={PALETTE[5]} strokeWidth={4} />
      )}
      {value !== null && <circle cx={x(value)} cy={12} r={4.5} fill={PALETTE[0]} />}
    </svg>
  );
}

interface Props {
  label: string;
  figures: Figure[];
  definition: Definition;
  onOpen: (figure: Figure, standing?: Standing) => void;
}

export function FigureTable({ label, figures, definition, onOpen }: Props) {
  const { unit, target } = definition;
  const names = standings(definition);
  const most =
    unit === "share" ? 1 : Math.max(target, ...figures.map((f) => f.high ?? f.value ?? 0));
  const row = (figure: Figure) => {
    const opener = (standing: Standing, total: number) =>
      total ? (
        <Action
          aria-label={`${rowName(figure)}: ${total} ${names[standing].toLowerCase()}`}
          onClick={() => onOpen(figure, standing)}
        >
          {total.toLocaleString()}
        </Action>
      ) : (
        <Text size="sm" px={8} c="dimmed">
          0
        </Text>
      );
    return [
      rowName(figure),
      `${amount(figure.value, definition)}${figure.met === false ? ", below target" : ""}`,
      <Range figure={figure} target={target} most={most} />,
      interval(figure, definition),
      <Action onClick={() => onOpen(figure)}>
        {figure.numerator.toLocaleString()}
        {unit === "share" ? " of " : " min in "}
        {figure.denominator.toLocaleString()}
      </Action>,
      opener("not_stated", figure.not_stated),
      opener("pending", figure.pending),
      opener("doubtful", figure.doubtful),
      opener(
        "excluded",
        Object.values(figure.excluded).reduce((sum, each) => sum + each, 0),
      ),
    ];
  };
  const apart = ["Not stated", "Pending", "In doubt", "Excluded"];
  return (
    <Table.ScrollContainer minWidth={900} type="native">
      <Table
        aria-label={label}
        data={{
          head: [label, "Figure", "Against target", "95% interval", "Procedures", ...apart],
          body: figures.map(row),
        }}
      />
    </Table.ScrollContainer>
  );
}

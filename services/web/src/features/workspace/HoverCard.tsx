import { Paper } from "@mantine/core";
import { useDeskState } from "./model/desk";
import { Summary } from "./panels/Summary";

const WIDTH = 300;

export function HoverCard({ id, x, y }: { id: string; x: number; y: number }) {
  const item = useDeskState(({ board }) => board.items.get(id));
  const vertical = y < innerHeight / 2 ? { top: y + 30 } : { bottom: innerHeight - y + 30 };
  return (
    item && (
      <Paper
        role="tooltip"
        className="hover-card"
        withBorder
        shadow="md"
        p="xs"
        maw={WIDTH}
        style={{ left: Math.min(x, innerWidth - WIDTH), ...vertical }}
      >
        <Summary item={item} />
      </Paper>
    )
  );
}

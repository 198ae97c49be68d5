import { Table } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  label: string;
  head: ReactNode[];
  rows: ReactNode[][];
}

export function Grid({ label, head, rows }: Props) {
  return (
    <div role="region" aria-label={label} tabIndex={0} style={{ overflowX: "auto" }}>
      <Table highlightOnHover data={{ head, body: rows }} />
    </div>
  );
}

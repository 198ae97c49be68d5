import { Button, Center, Table } from "@mantine/core";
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

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => unknown;
}

export function More({ query }: { query: Paged }) {
  if (!query.hasNextPage) return null;
  return (
    <Center mt="sm">
      <Button
        variant="default"
        size="xs"
        loading={query.isFetchingNextPage}
        onClick={() => query.fetchNextPage()}
      >
        Show more
      </Button>
    </Center>
  );
}

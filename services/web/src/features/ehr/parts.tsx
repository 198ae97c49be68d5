import { Anchor, Badge, Button, type ButtonProps, Text } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { body, type Ehr } from "@/api/client";
import { workspacePath } from "@/app/project";
import { Loaded, More } from "@/components";
import { Passage } from "@/lib/passage";

const COLORS: Record<string, string> = {
  stored: "teal",
  delivered: "teal",
  refused: "red",
  failed: "red",
  pending: "yellow",
};

export const spaced = (name: string) => name.replaceAll("_", " ");

export function Status({ of, count }: { of: string; count?: number }) {
  return (
    <Badge color={COLORS[of] ?? "gray"} miw="max-content">
      {count?.toLocaleString()} {spaced(of)}
    </Badge>
  );
}

export function Action(props: ButtonProps & { onClick: () => void; "aria-label"?: string }) {
  return <Button size="compact-sm" variant="subtle" {...props} />;
}

interface PagedProps<T> {
  /** Holds the path, so that `refresh` finds it. */
  queryKey: unknown[];
  read: (cursor?: number) => Promise<{ data?: { items: T[]; next: string | null } }>;
  /** While an item is unsettled, the list is read again each second. */
  unsettled?: (item: T) => boolean;
  empty: ReactNode;
  children: (items: T[]) => ReactNode;
}

export function Paged<T>({ queryKey, read, unsettled, empty, children }: PagedProps<T>) {
  const query = useInfiniteQuery({
    queryKey,
    // An order in nanoseconds does not fit a number, so the cursor stays the text that it is.
    queryFn: ({ pageParam }) => body(read((pageParam ?? undefined) as number | undefined)),
    initialPageParam: null as unknown,
    getNextPageParam: (page) => page.next,
    refetchInterval: ({ state }) =>
      !!unsettled && !!state.data?.pages.some(({ items }) => items.some(unsettled)) && 1000,
  });
  return (
    <Loaded query={query}>
      {({ pages }) => {
        const items = pages.flatMap((page) => page.items);
        if (!items.length) return empty;
        return (
          <>
            {children(items)}
            <More query={query} />
          </>
        );
      }}
    </Loaded>
  );
}

export function ReportLink({ report, entity }: { report: Ehr["TimelineReport"]; entity?: string }) {
  const at = report.owner ? { layer: report.owner, entity } : {};
  return (
    <Anchor component={Link} size="sm" to={workspacePath(report.project, report.document, at)}>
      {report.name}
    </Anchor>
  );
}

export function Sentence({ of, mark }: { of: Ehr["Excerpt"]; mark?: number[] }) {
  const passage = new Passage(of.text);
  const [start, end] = (mark ?? [of.start, of.start]).map((offset) => offset - of.start);
  return (
    <Text
      component="blockquote"
      size="sm"
      pl="sm"
      my={4}
      style={{ borderLeft: "3px solid var(--line)" }}
    >
      {passage.slice(0, start)}
      {mark && <strong>{passage.slice(start, end)}</strong>}
      {passage.slice(end, of.text.length)}
    </Text>
  );
}

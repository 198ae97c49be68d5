import { Button, Group, Stack, Text } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { api, body, type Documents } from "@/api/client";
import { Empty, Loaded, More } from "@/components";
import { count, when } from "@/lib/format";
import { titleOf } from "../model/describe";
import { type Desk, useDesk, useDraftState } from "../model/desk";
import { LAYER } from "../model/draft";
import { fromGraph } from "../model/items";

type Entry = Documents["HistoryEntry"];

const SHOWN = 4;
const ACTIONS: Record<Entry["action"], string> = {
  edit: "Edited",
  finish: "Finished",
  reopen: "Reopened",
  restore: "Restored an earlier state",
  import: "Imported",
  copy: "Copied from another layer",
  carry: "Carried over from the corrected document",
  clear: "Cleared for a new round",
};

function told(entry: Entry, { passage, state }: Desk): string[] {
  const [before, after] = [fromGraph(entry.before), fromGraph(entry.after)];
  const changed = [...new Map([...before, ...after]).values()];
  if (entry.action !== "edit" || !changed.length) {
    return [ACTIONS[entry.action] + (entry.put ? `: ${count(entry.put, "annotation")}` : "")];
  }
  const known = new Map([...state.board.items, ...before, ...after]);
  const lines = changed.slice(0, SHOWN).map((item) => {
    const verb = !after.has(item.id) ? "Deleted" : before.has(item.id) ? "Changed" : "Added";
    return `${verb} ${item.type} “${titleOf(item, known, passage)}”`;
  });
  return changed.length > SHOWN ? [...lines, `and ${changed.length - SHOWN} more`] : lines;
}

export function History({ close }: { close: () => void }) {
  const desk = useDesk();
  const path = desk.draft.address;
  const saved = useDraftState(({ unsaved }) => !unsaved);
  const history = useInfiniteQuery({
    queryKey: ["history", path, saved],
    queryFn: ({ pageParam: cursor }) =>
      body(api.GET(`${LAYER}/history`, { params: { path, query: { cursor } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    gcTime: 0,
  });
  const restore = useMutation({
    async mutationFn(revision: number) {
      await api.POST(`${LAYER}/restore`, { params: { path }, body: { revision } });
      await desk.draft.reload();
      desk.set({ done: [], undone: [], focus: {}, notice: `Restored revision ${revision}.` });
      close();
    },
  });
  return (
    <Loaded query={history}>
      {(entries) => (
        <Stack gap="sm">
          {!entries.length && (
            <Empty icon={IconHistory} title="Nothing has been saved yet">
              Each edit appears here, and can be gone back to.
            </Empty>
          )}
          {entries.map((entry, index) => (
            <Group key={entry.revision} wrap="nowrap" align="flex-start" justify="space-between">
              <div style={{ minWidth: 0 }}>
                {told(entry, desk).map((line, index) => (
                  <Text key={index} size="sm" lineClamp={2}>
                    {line}
                  </Text>
                ))}
                <Text size="xs" c="dimmed">
                  {[`Revision ${entry.revision}`, entry.user, when(entry.at), entry.reason]
                    .filter(Boolean)
                    .join(" · ")}
                </Text>
              </div>
              {desk.editable && index > 0 && (
                <Button
                  size="compact-sm"
                  variant="subtle"
                  flex="none"
                  disabled={!saved || restore.isPending}
                  aria-label={`Restore revision ${entry.revision}`}
                  onClick={() => restore.mutate(entry.revision)}
                >
                  Restore
                </Button>
              )}
            </Group>
          ))}
          <More query={history} />
        </Stack>
      )}
    </Loaded>
  );
}

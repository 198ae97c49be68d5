import { Button, Group, Progress, Stack, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { BACKGROUND, request, send } from "@/api/client";
import { ErrorNote } from "./ErrorNote";

export interface Job {
  id: string;
  service: string;
  status: "queued" | "running" | "done" | "failed" | "cancelled";
  stage?: string;
  done?: number;
  total?: number | null;
  result?: Record<string, unknown> | null;
  error?: { title: string; detail: string } | null;
}
type Started = Pick<Job, "id" | "service">;

const address = (job: Started) => `/v1/jobs/${job.service}/${job.id}`;
const ended = (job?: Job) => !!job && job.status !== "queued" && job.status !== "running";

/** Follows a job, and calls `onEnd` once when it is done, failed or cancelled. */
export function useJob(started: Started | null | undefined, onEnd?: (job: Job) => void) {
  const query = useQuery({
    queryKey: ["job", started?.id],
    queryFn: async (): Promise<Job> =>
      (await send(address(started!), { headers: BACKGROUND })).json(),
    enabled: !!started,
    refetchInterval: ({ state }) =>
      ended(state.data) ? false : Math.min(150 * (state.dataUpdateCount + 1), 1000),
  });
  const finished = ended(query.data) ? query.data?.id : undefined;
  const report = useEffectEvent(() => query.data && onEnd?.(query.data));
  useEffect(() => {
    if (finished) report();
  }, [finished]);
  return query;
}

/** A job's progress with a way to cancel it, then its error. Shows nothing once it is done. */
export function JobProgress({
  job: started,
  onEnd,
}: {
  job?: Started | null;
  onEnd?: (job: Job) => void;
}) {
  const { data: job, error } = useJob(started, onEnd);
  const cancel = useMutation({ mutationFn: () => request("DELETE", address(started!)) });
  if (!started || job?.status === "done") return null;
  if (job?.status === "cancelled") return <Text size="sm">Cancelled.</Text>;
  if (job?.error ?? error) return <ErrorNote error={job?.error ?? error} />;
  const { done = 0, total, stage } = job ?? {};
  return (
    <Stack gap={4} role="status">
      <Group justify="space-between">
        <Text size="sm">
          {stage || (job?.status === "running" ? "Working" : "Waiting to start")}
          {total ? ` · ${done.toLocaleString()} of ${total.toLocaleString()}` : "…"}
        </Text>
        <Button size="compact-sm" variant="subtle" onClick={() => cancel.mutate()}>
          Cancel
        </Button>
      </Group>
      <Progress
        aria-label="Progress"
        value={total ? (100 * done) / total : 100}
        animated={!total}
      />
    </Stack>
  );
}

import { Badge } from "@mantine/core";
import type { Agreement } from "@/api/client";

export type CaseState = Agreement["CaseSummary"]["state"];

export const STATES: Record<CaseState, [label: string, color: string]> = {
  open: ["To decide", "orange"],
  review: ["Awaits the review", "yellow"],
  ready: ["Gold to finish", "blue"],
  done: ["Gold", "teal"],
  waiting: ["Being annotated", "gray"],
  crowded: ["Too many duplicates", "red"],
};

export function State({ state }: { state: CaseState }) {
  const [label, color] = STATES[state];
  return <Badge color={color}>{label}</Badge>;
}

import { Mark } from "@mantine/core";
import { Passage } from "@/lib/passage";

/** A short text with some spans marked. They may overlap, or run past its ends. */
export function Marked({ text, spans = [] }: { text: string; spans?: number[][] }) {
  const passage = new Passage(text);
  const inside = spans.flat().filter((at) => 0 < at && at < passage.length);
  const cuts = [...new Set([0, ...inside, passage.length])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, n) => {
    const words = passage.slice(cuts[n], end);
    return spans.some(([a, b]) => a < end && end <= b) ? <Mark key={n}>{words}</Mark> : words;
  });
}

import { Autocomplete } from "@mantine/core";
import { Rows } from "../Rows";
import type { Pair } from "./search";

export const FIELDS = ["patient", "date", "kind", "accession", "author", "age", "sex"].map(
  (name) => ({ name }),
);

interface Props {
  noun: string;
  /** The names and values to offer. Any other can be typed. */
  known: { name: string; kind?: string; values?: string[] }[];
  value?: Pair[];
  onChange: (pairs: Pair[]) => void;
}

export function Pairs({ noun, known, value = [], onChange }: Props) {
  const values = (name: string) =>
    known
      .filter((each) => each.name === name)
      .flatMap(({ kind, values = [] }) => (kind === "flag" ? ["true", "false"] : values));
  return (
    <Rows noun={noun} rows={value} blank={{ name: "", value: "" }} onChange={onChange}>
      {(pair, change) => (
        <>
          <Autocomplete
            aria-label="Name"
            placeholder="Name"
            flex={1}
            data={[...new Set(known.map(({ name }) => name))]}
            value={pair.name}
            onChange={(name) => change({ name })}
          />
          <Autocomplete
            aria-label="Value"
            placeholder="Value"
            flex={1}
            limit={30}
            data={[...new Set(values(pair.name))]}
            value={pair.value}
            onChange={(value) => change({ value })}
          />
        </>
      )}
    </Rows>
  );
}

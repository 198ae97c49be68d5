import "./confusion.css";

import { Drawer } from "@mantine/core";
import { type CSSProperties, useState } from "react";
import type { Agreement } from "@/api/client";
import type { Query } from "../parts/data";
import { Note } from "../parts/figures";
import { Instances } from "../parts/Instances";

type Cell = Agreement["Confusion"];
interface Props {
  cells: Cell[];
  pairs: Agreement["PairAgreement"][];
  query: Query;
}

const named = (type: string | null) => type ?? "Not marked";
const title = ({ ours, theirs }: Cell) => `${named(ours)} against ${named(theirs)}`;

/** With many types only a corner is in view, so that is where the confusions go. */
function mostConfused(cells: Cell[]): string[] {
  const confused = new Map<string, number>();
  for (const { ours, theirs, count } of cells) {
    for (const type of [ours, theirs].filter((each) => each !== null)) {
      const swaps = ours && theirs && ours !== theirs ? count : 0;
      confused.set(type, (confused.get(type) ?? 0) + swaps);
    }
  }
  return [...confused.keys()].sort().sort((a, b) => confused.get(b)! - confused.get(a)!);
}

export function Confusion({ cells, pairs, query }: Props) {
  const [opened, setOpened] = useState<Cell>();
  const types = [null, ...mostConfused(cells)];
  const byPlace = new Map(cells.map((cell) => [JSON.stringify([cell.ours, cell.theirs]), cell]));
  const most = Math.max(1, ...cells.filter((c) => c.ours !== c.theirs).map((c) => c.count));
  const [first, second] = pairs.length === 1 ? pairs[0].sides : ["a pair’s first", "its second"];

  function button(cell?: Cell) {
    if (!cell) return null;
    return (
      <button
        aria-label={`${title(cell)}: ${cell.count}`}
        title={title(cell)}
        data-agreed={cell.ours === cell.theirs || undefined}
        style={{ "--heat": `${12 + 48 * Math.sqrt(cell.count / most)}%` } as CSSProperties}
        onClick={() => setOpened(cell)}
      >
        {cell.count.toLocaleString()}
      </button>
    );
  }

  return (
    <>
      <Note>
        Rows are what {first} marked, and columns what {second} marked in the same place. The types
        most confused come first. Choose a cell to read its examples.
      </Note>
      <div className="confusion">
        <table aria-label="Confusion matrix">
          <thead>
            <tr>
              <td />
              {types.map((type) => (
                <th key={type} scope="col">
                  <span>{named(type)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {types.map((ours) => (
              <tr key={ours}>
                <th scope="row">{named(ours)}</th>
                {types.map((theirs) => (
                  <td key={theirs}>{button(byPlace.get(JSON.stringify([ours, theirs])))}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Drawer
        opened={!!opened}
        onClose={() => setOpened(undefined)}
        title={opened && title(opened)}
        size="xl"
      >
        {opened && (
          <Instances
            path="agreement/examples"
            query={{ ...query, ours: opened.ours, theirs: opened.theirs }}
            empty={<Note>These have changed since. Reload the page.</Note>}
          />
        )}
      </Drawer>
    </>
  );
}

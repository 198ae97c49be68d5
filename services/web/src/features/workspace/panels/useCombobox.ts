import { type ChangeEvent, type KeyboardEvent, useId, useState } from "react";

/** A search box over a list that stays in view: arrows mark a row, and Enter or a click takes it. */
export function useCombobox(first = 0) {
  const id = useId();
  const [search, setSearch] = useState("");
  const [marked, setMarked] = useState(first);
  const type = (text: string) => (setSearch(text), setMarked(0));

  function over<T>(rows: T[], choose: (row: T, shift: boolean) => void) {
    const take = (index: number, shift: boolean) => {
      if (!(index in rows)) return;
      type("");
      choose(rows[index], shift);
    };
    const onKeyDown = (event: KeyboardEvent) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) {
        const next = Math.max(0, Math.min(rows.length - 1, marked + step));
        setMarked(next);
        document.getElementById(id + next)?.scrollIntoView({ block: "nearest" });
      } else if (event.key === "Enter" && !event.ctrlKey && !event.metaKey)
        take(marked, event.shiftKey);
      else return;
      event.preventDefault();
    };
    return {
      input: {
        role: "combobox",
        size: "xs",
        autoComplete: "off",
        "aria-controls": id,
        "aria-expanded": rows.length > 0,
        "aria-activedescendant": marked in rows ? id + marked : undefined,
        value: search,
        onChange: ({ target }: ChangeEvent<HTMLInputElement>) => type(target.value),
        onKeyDown,
      },
      list: { id, role: "listbox", hidden: !rows.length, onKeyDown },
      row: (index: number) => ({
        id: id + index,
        role: "option",
        "aria-selected": index === marked,
        onMouseMove: () => setMarked(index),
        onClick: ({ shiftKey }: { shiftKey: boolean }) => take(index, shiftKey),
      }),
    };
  }
  return { search, marked, over };
}

import { TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { type KeyboardEvent, useState } from "react";
import { enter } from "../commands";
import { useDesk } from "../model/desk";
import { find } from "../model/moving";

/** Selects text by typing it. The browser's own search sees only the lines that are drawn. */
export function Find() {
  const desk = useDesk();
  const [phrase, setPhrase] = useState("");
  const [origin] = useState(desk.cursor);
  const [found, setFound] = useState({ index: 0, total: 0, start: origin });
  const steer = (event: KeyboardEvent) => {
    if (event.key === "Enter") enter("text");
    else if (event.key === "ArrowDown") setFound(find(desk, phrase, found.start + 1, 1));
    else if (event.key === "ArrowUp") setFound(find(desk, phrase, found.start, -1));
    else return;
    event.preventDefault();
  };
  return (
    <div className="status-bar">
      <TextInput
        autoFocus
        size="xs"
        w={260}
        aria-label="Find and select"
        autoComplete="off"
        leftSection={<IconSearch size={14} />}
        value={phrase}
        onChange={({ target }) => (
          setPhrase(target.value),
          setFound(find(desk, target.value, origin, 1))
        )}
        onKeyDown={steer}
        onBlur={() => desk.set({ dialog: undefined })}
      />
      <span role="status">
        {found.total
          ? `${found.index + 1} of ${found.total}. ↓ and ↑ go to the others, and Enter keeps this one.`
          : phrase && "Not found."}
      </span>
    </div>
  );
}

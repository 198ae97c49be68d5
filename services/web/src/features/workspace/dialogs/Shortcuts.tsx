import { Switch } from "@mantine/core";
import type { Command } from "../commands";
import { Keys, useLetterKeys } from "../keyboard";

const ORDER = ["Select", "Relations", "Annotate", "Suggestions", "Document"];

export function Shortcuts({ commands }: { commands: Command[] }) {
  const [letters, setLetters] = useLetterKeys();
  const listed = [
    { group: "Annotate", label: "Give one of the first ten types", keys: ["1–9, 0"] },
    ...commands.filter(({ unlisted }) => !unlisted),
  ];
  return (
    <>
      <div className="shortcuts">
        {ORDER.map((name) => (
          <section key={name}>
            <h3 className="eyebrow">{name}</h3>
            {listed
              .filter(({ group }) => group === name)
              .map(({ label, keys }) => (
                <p key={label}>
                  {label} <Keys keys={keys[0]} spoken />
                </p>
              ))}
          </section>
        ))}
      </div>
      <p className="hint">
        With the mouse: hold Alt for exact characters, and Ctrl to add a separate part. Drag from
        one tag to another for a relation, and drag a handle to move a boundary.
      </p>
      <Switch
        mt="sm"
        label="Use one-letter shortcuts"
        checked={letters}
        onChange={() => setLetters(!letters)}
      />
    </>
  );
}

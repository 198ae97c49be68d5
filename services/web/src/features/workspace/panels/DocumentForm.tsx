import type { Documents } from "@/api/client";
import { useVersionAt } from "@/app/project";
import { Markdown } from "@/components/Markdown";
import { factsOf, valueText } from "../model/describe";
import { useDesk, useDeskState } from "../model/desk";
import { remove, save } from "../model/editing";
import { label, labelId, ofKind, REMARK, remark, type Remark, type Value } from "../model/items";
import { Field, NoteAndFlag, withUndeclared } from "./Fields";
import { Facts } from "./Summary";

/** What belongs to the document as a whole: labels, note, metadata and the general guidelines. */
export function DocumentForm({ document }: { document: Documents["Document"] }) {
  const desk = useDesk();
  const { items, suggested } = useDeskState(({ board }) => board);
  const guidelines = useVersionAt(document.guidelines).data?.guidelines.text;
  const values = Object.fromEntries(
    ofKind(items.values(), "label").map(({ type, value }) => [type, value]),
  );
  const labels = withUndeclared(desk.rules.schema.labels ?? [], values);
  const whole = () => (desk.state.board.items.get(REMARK) ?? remark()) as Remark;
  const set = (name: string, value?: Value) => {
    const present = items.get(labelId(name));
    if (value !== undefined) return save(desk, label(name, value));
    if (present) remove(desk, present);
    desk.look({ active: REMARK });
  };
  const metadata = Object.entries(document.metadata).map(([name, value]): [string, string] => [
    name,
    valueText(value),
  ]);
  return (
    <>
      <h2 className="quote">This document</h2>
      {labels.length > 0 && (
        <fieldset
          className="fields"
          data-part="attributes"
          aria-label="Document labels"
          disabled={!desk.editable}
        >
          {labels.map((attribute) => (
            <div
              key={attribute.name}
              data-suggested={suggested.has(labelId(attribute.name)) || undefined}
            >
              <Field
                label
                attribute={attribute}
                value={values[attribute.name]}
                onChange={(value) => set(attribute.name, value)}
              />
            </div>
          ))}
        </fieldset>
      )}
      {desk.editable ? (
        <NoteAndFlag {...whole()} onChange={(change) => save(desk, { ...whole(), ...change })} />
      ) : (
        <Facts facts={factsOf(whole(), desk.rules)} />
      )}
      {metadata.length > 0 && (
        <section>
          <h2 className="eyebrow">Metadata</h2>
          <Facts facts={metadata} />
        </section>
      )}
      {guidelines && (
        <section className="guideline">
          <h2 className="eyebrow">Guidelines</h2>
          <Markdown>{guidelines}</Markdown>
        </section>
      )}
    </>
  );
}

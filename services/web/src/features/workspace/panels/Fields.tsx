import { IconPencil } from "@tabler/icons-react";
import { type KeyboardEvent, useId, useState } from "react";
import { valueText } from "../model/describe";
import { fold, type Value } from "../model/items";
import type { Attribute } from "../model/rules";
import { useField } from "./useField";

interface Props {
  attribute: Attribute;
  value?: Value | null;
  onChange: (value: Value | undefined) => void;
}

/** A few short values are buttons, and so one click each. */
const CHIP_CHARACTERS = 56;
const fitsChips = ({ values = [], multiple }: Attribute) =>
  values.length > 0 &&
  values.length <= (multiple ? 12 : 6) &&
  (multiple || values.join("").length <= CHIP_CHARACTERS);

/** A listed value if the text spells one, a number if it is one, and otherwise the text itself. */
export function parse({ kind, values = [], multiple }: Attribute, text: string): Value | undefined {
  const listed = (one: string) => values.find((value) => fold(value) === fold(one)) ?? one.trim();
  if (!text.trim()) return undefined;
  if (multiple) return text.split(",").map(listed).filter(Boolean);
  return kind === "number" && /^-?\d{1,15}(\.\d+)?$/.test(text.trim())
    ? Number(text)
    : listed(text);
}

function Typed({
  attribute,
  value,
  onChange,
  id,
  autoFocus,
}: Props & { id: string; autoFocus: boolean }) {
  const field = useField(value == null ? "" : valueText(value), (text) =>
    onChange(parse(attribute, text)),
  );
  return (
    <>
      <input
        id={id}
        className="typed"
        autoComplete="off"
        autoFocus={autoFocus}
        list={attribute.values?.length ? `${id}-values` : undefined}
        inputMode={attribute.kind === "number" ? "decimal" : undefined}
        value={field.value}
        onChange={(event) => field.type(event.target.value)}
        onBlur={field.settle}
        onKeyDown={({ key }) => key === "Enter" && field.settle()}
      />
      <datalist id={`${id}-values`}>
        {attribute.values?.map((one, index) => (
          <option key={index} value={one} />
        ))}
      </datalist>
    </>
  );
}

function Chips({
  attribute,
  value,
  onChange,
  id,
  onOther,
}: Props & { id: string; onOther?: () => void }) {
  const { multiple, values = [], kind } = attribute;
  const chosen = value == null ? [] : Array.isArray(value) ? value : [valueText(value)];
  const has = (list: string[], one: string) => list.some((other) => fold(other) === fold(one));
  const options = [...new Set([...values, ...chosen.filter((one) => !has(values, one))])];
  const toggle = (one: string) => {
    const next = has(chosen, one)
      ? chosen.filter((other) => fold(other) !== fold(one))
      : [...chosen, one];
    if (!next.length) onChange(undefined);
    else onChange(multiple ? next : kind === "flag" ? one === "yes" : one);
  };
  const clear = ({ key }: KeyboardEvent) =>
    (key === "Backspace" || key === "Delete") && onChange(undefined);
  return (
    <div
      className="chips"
      role={multiple ? "group" : "radiogroup"}
      aria-label={attribute.name}
      onKeyDown={clear}
    >
      {options.map((one) => (
        <label key={one}>
          <input
            type={multiple ? "checkbox" : "radio"}
            name={id}
            checked={has(chosen, one)}
            readOnly
            onClick={() => toggle(one)}
          />
          {one}
        </label>
      ))}
      {onOther && (
        <button
          type="button"
          title="Type another value"
          aria-label={`Type another value for ${attribute.name}`}
          onClick={onOther}
        >
          <IconPencil size={13} />
        </button>
      )}
    </div>
  );
}

/** One attribute or label. Whatever the schema lists, free text is allowed. */
export function Field({ label = false, ...props }: Props & { label?: boolean }) {
  const id = useId();
  const [other, setOther] = useState(false);
  const { attribute, value, onChange } = props;
  const control = () => {
    // A label can be stated false, which differs from not being stated.
    if (attribute.kind === "flag" && label)
      return <Chips {...props} id={id} attribute={{ ...attribute, values: ["yes", "no"] }} />;
    if (attribute.kind === "flag")
      return (
        <input
          id={id}
          type="checkbox"
          checked={!!value}
          onChange={() => onChange(value ? undefined : true)}
        />
      );
    if (fitsChips(attribute) && !other)
      return <Chips {...props} id={id} onOther={() => setOther(true)} />;
    return <Typed {...props} id={id} autoFocus={other} />;
  };
  return (
    <div className="field" data-set={value != null || undefined}>
      <label htmlFor={id} title={attribute.description || attribute.name}>
        {/* A long name such as NumberOfSeizures breaks between its words. */}
        {attribute.name
          .split(/(?<=_|\p{Ll}(?=\p{Lu}))/u)
          .flatMap((word, index) => [word, <wbr key={index} />])}
      </label>
      {control()}
    </div>
  );
}

/** The declared attributes, and then any others that were imported. */
export function withUndeclared(
  declared: Attribute[],
  values: Record<string, Value | null>,
): Attribute[] {
  const others = Object.keys(values).filter((name) => !declared.some((one) => one.name === name));
  return [
    ...declared,
    ...others.map((name): Attribute => ({
      name,
      kind: typeof values[name] === "boolean" ? "flag" : "text",
      multiple: Array.isArray(values[name]),
    })),
  ];
}

interface Remarks {
  note?: string | null;
  flagged?: boolean;
}

export function NoteAndFlag({
  note,
  flagged,
  onChange,
}: Remarks & { onChange: (change: { note?: string; flagged?: boolean }) => void }) {
  const field = useField(note ?? "", (note) => onChange({ note }));
  return (
    <section data-part="note">
      <textarea
        className="typed"
        aria-label="Note"
        placeholder="Note"
        rows={1}
        maxLength={10_000}
        value={field.value}
        onChange={(event) => field.type(event.target.value)}
        onBlur={field.settle}
      />
      <label className="tick">
        <input
          type="checkbox"
          checked={!!flagged}
          onChange={() => onChange({ flagged: !flagged })}
        />
        Ask the adjudicator
      </label>
    </section>
  );
}

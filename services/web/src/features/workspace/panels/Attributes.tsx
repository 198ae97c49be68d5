import { TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { Keys } from "../keyboard";
import { valueText } from "../model/describe";
import { useDesk } from "../model/desk";
import { amend } from "../model/editing";
import { type Entity, fold, type Relation, type Value } from "../model/items";
import type { Attribute } from "../model/rules";
import { Field, parse, withUndeclared } from "./Fields";
import { useCombobox } from "./useCombobox";

/** With more attributes than this, a type gets a search box, and those that are set come first. */
const FEW = 7;
const OFFERED = 8;

type Setting = [name: string, value: Value];

/** "month" finds each attribute that lists Month; "age 16" gives any value to one so named. */
function settings(attributes: Attribute[], typed: string): Setting[] {
  const [first, ...rest] = typed.trim().split(/[\s:=]+/);
  if (!first) return [];
  const initials = (name: string) => fold(name.replace(/(?<=\p{L})\p{Ll}/gu, ""));
  const named = attributes
    .filter(({ name }) => fold(name).includes(fold(first)) || initials(name) === fold(first))
    .sort((a, b) => a.name.length - b.name.length);
  const listed = (among: Attribute[], start: string) =>
    among.flatMap((attribute) =>
      (attribute.values ?? [])
        .filter((value) => fold(value).startsWith(fold(start)))
        .map((value): Setting => [attribute.name, parse(attribute, value)!]),
    );
  const value = rest.join(" ");
  const free = named.flatMap((attribute): Setting[] => {
    if (attribute.kind === "flag") return [[attribute.name, true]];
    return value ? [[attribute.name, parse(attribute, value)!]] : [];
  });
  const exact = listed(named, value).filter(([, one]) => fold(one) === fold(value));
  return [...exact, ...listed(attributes, typed), ...listed(named, value), ...free];
}

function AttributeSearch({
  attributes,
  onSet,
}: {
  attributes: Attribute[];
  onSet: (...setting: Setting) => void;
}) {
  const { search, over } = useCombobox();
  const named = settings(attributes, search).map(
    (one) => [`${one[0]}: ${valueText(one[1])}`, one] as const,
  );
  const found = [...new Map(named)].slice(0, OFFERED);
  const box = over(found, ([, setting]) => onSet(...setting));
  return (
    <div className="searched">
      <TextInput
        {...box.input}
        aria-label="Set an attribute"
        placeholder="Type a value, or a name and a value"
        leftSection={<IconSearch size={14} />}
        rightSection={<Keys keys="E" />}
      />
      <div {...box.list} aria-label="Values">
        {found.map(([label], index) => (
          <div key={label} className="row" {...box.row(index)}>
            <span>{label}</span>
          </div>
        ))}
      </div>
    </div>
  );
}

/** The children stand between the attributes that matter now and the rest. */
export function Attributes({ item, children }: { item: Entity | Relation; children?: ReactNode }) {
  const desk = useDesk();
  const values = item.attributes ?? {};
  const attributes = withUndeclared(desk.rules.attributes(item), values);
  // A field stays where it is when it is filled in, so that nothing moves under the pointer.
  const [raised, setRaised] = useState(Object.keys(values));
  const many = attributes.length > FEW;
  const leads = ({ name }: Attribute) => !many || raised.includes(name);
  const set = (name: string, value?: Value) =>
    amend(desk, item, ({ attributes }) => {
      const next: Record<string, Value> = { ...attributes, [name]: value! };
      if (value === undefined) delete next[name];
      return { attributes: next };
    });
  const field = (attribute: Attribute) => (
    <Field
      key={attribute.name}
      attribute={attribute}
      value={values[attribute.name]}
      onChange={(value) => set(attribute.name, value)}
    />
  );
  const others = attributes.filter((attribute) => !leads(attribute));
  return (
    <>
      {attributes.length > 0 && (
        <section className="fields" data-part="attributes" aria-label="Attributes">
          {many && (
            <AttributeSearch
              attributes={attributes}
              onSet={(name, value) => (set(name, value), setRaised([...raised, name]))}
            />
          )}
          {attributes.filter(leads).map(field)}
        </section>
      )}
      {children}
      {others.length > 0 && (
        <section className="fields" aria-label="More attributes">
          <h2 className="eyebrow">More attributes</h2>
          {others.map(field)}
        </section>
      )}
    </>
  );
}

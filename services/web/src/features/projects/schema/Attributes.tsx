import { Checkbox, NativeSelect, TagsInput, TextInput } from "@mantine/core";
import type { Documents } from "@/api/client";
import { options } from "../common";
import { Rows } from "../Rows";

type Attribute = Documents["Attribute"];
const KINDS = { choice: "Choice", flag: "Flag", number: "Number", text: "Text" };

interface Props {
  noun: string;
  attributes?: Attribute[];
  onChange: (attributes: Attribute[]) => void;
}

export function Attributes({ noun, attributes = [], onChange }: Props) {
  return (
    <Rows<Attribute> noun={noun} rows={attributes} blank={{ name: "" }} onChange={onChange}>
      {({ name, kind = "choice", values = [], multiple = false }, change) => (
        <>
          <TextInput
            aria-label="Name"
            placeholder="Name"
            w={190}
            error={!name}
            value={name}
            onChange={({ target }) => change({ name: target.value })}
          />
          <NativeSelect
            aria-label="Kind"
            data={options(KINDS)}
            value={kind}
            onChange={({ target }) => change({ kind: target.value as Attribute["kind"] })}
          />
          <TagsInput
            aria-label="Values"
            placeholder={kind === "flag" ? "Ticked or not" : "Type a value, then Enter"}
            flex={1}
            styles={{ pillsList: { maxHeight: 102, overflowY: "auto" } }}
            disabled={kind === "flag"}
            splitChars={["|"]}
            value={kind === "flag" ? [] : values}
            onChange={(values) => change({ values })}
          />
          <Checkbox
            label="Several"
            mt={8}
            disabled={kind === "flag"}
            checked={multiple}
            onChange={({ target }) => change({ multiple: target.checked })}
          />
        </>
      )}
    </Rows>
  );
}

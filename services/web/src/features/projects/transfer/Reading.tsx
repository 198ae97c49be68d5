import { Autocomplete, NativeSelect } from "@mantine/core";
import type { GetInputPropsReturnType } from "@mantine/form";
import { options } from "../common";

const ORDERS = { "": "As the dates show", dmy: "Day first", mdy: "Month first" };

/** What a text file or a table may not say about itself. */
export function Reading({ field }: { field: (name: string) => GetInputPropsReturnType }) {
  return (
    <>
      <NativeSelect label="Order of dates" data={options(ORDERS)} {...field("date_order")} />
      <Autocomplete
        label="Encoding"
        placeholder="UTF-8"
        data={["cp1252", "utf-16", "latin-1"]}
        {...field("encoding")}
      />
    </>
  );
}

import { Group } from "@mantine/core";
import type { Agreement } from "@/api/client";
import { Empty } from "@/components";
import { Choice } from "./controls";
import { type Query, useChoice } from "./data";
import { facetsOf } from "./figures";
import { ERRORS, Instances } from "./Instances";

/** Where a layer differs from gold, by kind of error and by type. */
export function Errors({ report, query }: { report: Agreement["Evaluation"]; query: Query }) {
  const [error, setError] = useChoice("error");
  const [type, setType] = useChoice("type");
  const [document, setDocument] = useChoice("document");
  const types = facetsOf(report)
    .filter(({ key }) => key !== "attributes")
    .flatMap((facet) => Object.keys(facet.types));
  return (
    <>
      <Group gap="xs" mb="xs">
        <Choice
          label="Difference"
          all="Every difference"
          options={ERRORS}
          value={error}
          onChange={setError}
        />
        <Choice
          label="Type"
          all="Every type"
          options={[...new Set(types)]}
          value={type}
          onChange={setType}
        />
        {document && (
          <Choice
            label="Document"
            all="Every document"
            options={{ [document]: "One document" }}
            value={document}
            onChange={setDocument}
          />
        )}
      </Group>
      <Instances
        path="evaluation/errors"
        query={{ ...query, error, type, document }}
        empty={
          <Empty title="No differences from gold">None, at least, within these filters.</Empty>
        }
      />
    </>
  );
}

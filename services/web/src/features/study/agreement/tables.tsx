import { Group } from "@mantine/core";
import { useState } from "react";
import type { Agreement } from "@/api/client";
import { percent } from "@/lib/format";
import { Choice } from "../parts/controls";
import { Bar, capital, duration, exactly, facetsOf, Note, range } from "../parts/figures";
import { Grid } from "../parts/Grid";

type Report = Agreement["Agreement"];

export function Types(report: Report) {
  const levels = report.levels.slice(0, -1).map((level, n) => ({
    ...level,
    key: `level ${n + 1}`,
    label: `Entities at level ${n + 1} of the hierarchy`,
  }));
  const facets = [...facetsOf(report), ...levels];
  const [key, setKey] = useState("entities");
  const facet = facets.find((each) => each.key === key) ?? facets[0];
  if (!facet) return <Note>Everybody finished these documents with nothing marked.</Note>;
  const sides = facet.key === "entities" ? Object.entries(report.marked).slice(0, 6) : [];
  const row = (name: string, agreed: Agreement["Agreed"], marked: number[]) => [
    name,
    <Bar value={agreed.f1} />,
    range(agreed),
    exactly(agreed.iaa),
    ...[agreed.matches, agreed.non_matches, ...marked].map((n) => n.toLocaleString()),
  ];
  const total = (counts: Record<string, number>) => Object.values(counts).reduce((a, b) => a + b);
  return (
    <>
      <Group justify="space-between">
        <Choice
          label="Annotations"
          options={Object.fromEntries(facets.map((each) => [each.key, each.label]))}
          value={facet.key}
          onChange={setKey}
        />
        <Note>
          IAA is matches / (matches + non-matches), with each match counted for both sides.
        </Note>
      </Group>
      <Grid
        label="Agreement by type"
        head={[
          ...["Type", "F1", "95% interval", "IAA", "Matches", "Non-matches"],
          ...sides.map(([side]) => `By ${side}`),
        ]}
        rows={[
          row(
            "All",
            facet,
            sides.map(([, counts]) => total(counts)),
          ),
          ...Object.entries(facet.types).map(([name, agreed]) =>
            row(
              name,
              agreed,
              sides.map(([, counts]) => counts[name] ?? 0),
            ),
          ),
        ]}
      />
    </>
  );
}

export function Pairs(report: Report) {
  const facets = facetsOf(report);
  return (
    <Grid
      label="Agreement by pair"
      head={["Pair", "Documents", ...facets.map((facet) => facet.label)]}
      rows={report.pairs.map(({ sides, documents, f1 }) => [
        sides.join(" and "),
        documents.toLocaleString(),
        ...facets.map(({ key }) => exactly(f1[key])),
      ])}
    />
  );
}

export function Reliability({ reliability }: Report) {
  const shown = (value: number | null) => value?.toFixed(3) ?? "Undefined";
  return (
    <>
      <Note>
        These compare categories on spans that two sides or more marked, so they say nothing of
        missed spans. They are undefined where only one category was used.
      </Note>
      <Grid
        label="Chance-corrected agreement"
        head={["Category", "Items", "All agree", "Cohen’s κ", "Fleiss’ κ", "Krippendorff’s α"]}
        rows={reliability.map((row) => [
          row.subject === "type" ? "Entity type" : `${capital(row.subject)} ${row.name}`,
          row.items.toLocaleString(),
          percent(row.observed),
          ...[row.cohen, row.fleiss, row.alpha].map(shown),
        ])}
      />
    </>
  );
}

export function Annotators({ annotators }: Report) {
  return (
    <>
      <Note>
        People who accept the same suggestions agree without judging independently. For an unbiased
        figure, run a round with suggestions off.
      </Note>
      <Grid
        label="Work by annotator"
        head={["Annotator", "Documents", "Time per document", "Annotations", "From suggestions"]}
        rows={annotators.map((each) => [
          each.user,
          each.documents.toLocaleString(),
          duration(each.seconds_per_document),
          each.annotations.toLocaleString(),
          each.suggested === null ? "" : percent(each.suggested),
        ])}
      />
    </>
  );
}

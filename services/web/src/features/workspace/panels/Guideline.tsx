import { memo } from "react";
import { useVersion } from "@/app/project";
import { Markdown } from "@/components/Markdown";
import { Passage, type Span } from "@/lib/passage";
import { tidy } from "../model/items";

function Marked({ text, spans }: { text: string; spans: Span[] }) {
  const passage = new Passage(text);
  const cuts = [0, ...tidy(spans).flat(), passage.length];
  return cuts
    .slice(1)
    .map((end, i) =>
      i % 2 ? <mark key={i}>{passage.slice(cuts[i], end)}</mark> : passage.slice(cuts[i], end),
    );
}

export const Guideline = memo(function Guideline({ type }: { type: string }) {
  const { definition, guidelines } = useVersion().data!;
  const { entities = [], relations = [], sections = [] } = definition;
  const description = [...entities, ...relations, ...sections].find(
    ({ name }) => name === type,
  )?.description;
  const text = guidelines.types?.[type] || description;
  const examples = guidelines.examples?.filter((example) => example.type === type) ?? [];
  if (!text && !examples.length) return null;
  return (
    <section className="guideline" aria-label="Guideline" tabIndex={0}>
      <h2 className="eyebrow">Guideline · {type}</h2>
      {text && <Markdown>{text}</Markdown>}
      {examples.map(({ id, text, spans = [], counter, note }) => (
        <p key={id} className="example" data-counter={counter || undefined}>
          <b>{counter ? "Not: " : "Example: "}</b>
          <Marked text={text} spans={spans as Span[]} /> {note && <i>{note}</i>}
        </p>
      ))}
    </section>
  );
});

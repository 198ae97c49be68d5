import { memo } from "react";
import { type Schema, useSchema, useVersionAt } from "@/app/project";
import { Marked } from "@/components";
import { Markdown } from "@/components/Markdown";

function declared({ entities = [], relations = [], sections = [] }: Schema, names: string[]) {
  return [...entities, ...relations, ...sections].find(({ name }) => names.includes(name));
}

export const Guideline = memo(function Guideline(props: { type: string; version: number | null }) {
  const { type, version } = props;
  const today = useSchema().data!;
  const { definition, guidelines } = useVersionAt(version).data ?? {};
  if (!definition || !guidelines) return null;
  // The round may have begun before the type was renamed.
  const names = [type, ...(declared(today, [type])?.former_names ?? [])];
  const written = names.map((name) => guidelines.types?.[name]).filter(Boolean);
  const text = written.join("\n\n") || declared(definition, names)?.description;
  const examples = guidelines.examples?.filter((example) => names.includes(example.type)) ?? [];
  if (!text && !examples.length) return null;
  return (
    <section className="guideline" aria-label="Guideline" tabIndex={0}>
      <h2 className="eyebrow">
        Guideline · {type}
        {version && ` · version ${version}`}
      </h2>
      {text && <Markdown>{text}</Markdown>}
      {examples.map(({ id, text, spans, counter, note }) => (
        <p key={id} className="example" data-counter={counter || undefined}>
          <b>{counter ? "Not: " : "Example: "}</b>
          <Marked text={text} spans={spans} /> {note && <i>{note}</i>}
        </p>
      ))}
    </section>
  );
});

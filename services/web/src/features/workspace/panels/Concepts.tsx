import { ActionIcon, NativeSelect, TextInput } from "@mantine/core";
import { useDebouncedValue, useLocalStorage } from "@mantine/hooks";
import { IconSearch, IconX } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { api, BACKGROUND, body, type Ontology } from "@/api/client";
import { describe, isPassing } from "@/api/errors";
import { enter } from "../commands";
import { Keys } from "../keyboard";
import { useDesk } from "../model/desk";
import type { Concept } from "../model/items";
import { useCombobox } from "./useCombobox";

interface Props {
  mention: string;
  type?: string;
  chosen: Concept[];
  onChange: (concepts: Concept[]) => void;
}

const DOWN = "Concepts are unavailable just now.";
const SHOWN = 5;
/** Abbreviations are spelt out from this much of the text before a mention. */
const CONTEXT = 20_000;
const same = (a: Concept, b: Concept) =>
  a.code === b.code && (!a.ontology || !b.ontology || a.ontology === b.ontology);

/** The ontology bound to a type, or else the one that the person last chose in this project. */
function useOntology(type?: string) {
  const { rules, draft } = useDesk();
  const all = useQuery({
    queryKey: ["/v1/ontologies", "serving"],
    queryFn: () => body(api.GET("/v1/ontologies", { headers: BACKGROUND })),
    staleTime: 60_000,
    retry: false,
    retryOnMount: false,
    refetchInterval: ({ state }) => isPassing(state.error) && 5000,
  });
  const [preferred, prefer] = useLocalStorage({
    key: `ontology/${draft.address.project}`,
    getInitialValueInEffect: false,
  });
  const names = all.data?.items.filter(({ serving }) => serving).map(({ name }) => name) ?? [];
  const binding = type ? rules.binding(type) : undefined;
  const usual = [preferred, ...rules.tree.map((one) => one.binding?.ontology), ...names];
  const name = binding?.ontology ?? usual.find((one) => one && names.includes(one));
  // A schema that binds some types has said that the others need no concept.
  const wanted = !type || !!binding || !rules.tree.some((one) => one.binding);
  return {
    name,
    wanted,
    down: all.isError,
    root: binding?.root,
    choices: binding ? [] : names,
    prefer,
  };
}

function useHits(
  name: string | undefined,
  root: string | null | undefined,
  mention: string,
  search: string,
) {
  const desk = useDesk();
  const [text] = useDebouncedValue(mention, 100);
  const [typed] = useDebouncedValue(search.trim(), 100);
  const settled = text === mention && typed === search.trim();
  const { project, document } = desk.draft.address;
  return useQuery({
    queryKey: ["concepts", name, root, document, mention, search.trim()],
    enabled: !!name && settled,
    staleTime: 10_000,
    retry: false,
    queryFn: async ({ signal }): Promise<{ hits: Ontology["ConceptHit"][]; version: string }> => {
      const params = { path: { name: name! } };
      if (typed) {
        const found = await body(
          api.POST("/v1/ontologies/{name}/search", {
            params,
            signal,
            body: { text: typed, root, limit: 2 * SHOWN },
          }),
        );
        return { hits: found.results, version: found.version };
      }
      const context = desk.passage.slice(
        Math.max(0, desk.cursor - CONTEXT),
        desk.cursor + CONTEXT / 4,
      );
      const mentions = [{ text: text.toWellFormed(), context }];
      const mapped = await body(
        api.POST("/v1/ontologies/{name}/map", {
          params,
          signal,
          headers: BACKGROUND,
          body: { mentions, project, root, limit: SHOWN },
        }),
      );
      const [hits] = mapped.results;
      return {
        hits: hits.filter(({ score }) => score >= hits[0].score / 2),
        version: mapped.version,
      };
    },
    refetchInterval: ({ state }) => isPassing(state.error) && 5000,
  });
}

export function Concepts({ mention, type, chosen, onChange }: Props) {
  const { name, wanted, down, root, choices, prefer } = useOntology(type);
  const { search, over } = useCombobox();
  const { data, error, isPending } = useHits(
    wanted || search.trim() ? name : undefined,
    root,
    mention,
    search,
  );
  const offered = (data?.hits ?? [])
    .map(({ code, term }): Concept => ({ ontology: name, code, term, version: data!.version }))
    .filter((concept) => !chosen.some((one) => same(one, concept)));

  const box = over(offered, (concept, add) => {
    onChange([concept, ...chosen.filter(({ ontology }) => add || (ontology && ontology !== name))]);
    enter("text");
  });
  if (!name && !chosen.length) return down && <p className="hint">{DOWN}</p>;
  return (
    <section
      className="searched"
      data-part="concept"
      aria-label="Concept"
      aria-busy={isPending && !!name && (wanted || !!search.trim())}
    >
      <div className="titled">
        <h2 className="eyebrow">Concept</h2>
        {choices.length > 1 && (
          <NativeSelect
            size="xs"
            variant="unstyled"
            aria-label="Ontology"
            data={choices}
            value={name}
            onChange={(event) => prefer(event.target.value)}
          />
        )}
      </div>
      {chosen.map((concept, index) => (
        <div key={index} className="row chosen">
          <span>{concept.term}</span>
          <small>{concept.code}</small>
          <ActionIcon
            size={24}
            aria-label={`Remove the concept ${concept.code}`}
            onClick={() => onChange(chosen.toSpliced(index, 1))}
          >
            <IconX size={14} />
          </ActionIcon>
        </div>
      ))}
      {name && (
        <>
          <TextInput
            {...box.input}
            my={4}
            aria-label="Search for a concept"
            placeholder={`Search ${name}`}
            maxLength={200}
            leftSection={<IconSearch size={14} />}
            rightSection={<Keys keys="C" />}
          />
          <div {...box.list} aria-label="Concepts">
            {offered.map((concept, index) => (
              <div key={concept.code} className="row" {...box.row(index)}>
                <span>{concept.term}</span>
                <small>{concept.code}</small>
              </div>
            ))}
          </div>
          {error && <p className="hint">{isPassing(error) ? DOWN : describe(error).detail}</p>}
          {data?.hits.length === 0 && (
            <p className="hint">No concept comes close. Try other words.</p>
          )}
        </>
      )}
    </section>
  );
}

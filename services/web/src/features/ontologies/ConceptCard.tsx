import { Badge, Code, Group, NavLink, Stack, Text, Title } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { $api, api, body, type Ontology } from "@/api/client";
import { Loaded, More } from "@/components";
import { count } from "@/lib/format";

export interface Picking {
  name: string;
  onPick: (code: string) => void;
}

function ConceptLink(props: {
  concept: Ontology["ConceptSummary"];
  active?: boolean;
  onPick(code: string): void;
}) {
  const { code, term, obsolete, children } = props.concept;
  const facts = [code, obsolete && "obsolete", children && count(children, "child", "children")];
  return (
    <NavLink
      component="button"
      py={4}
      label={term}
      description={facts.filter(Boolean).join(" · ")}
      active={props.active}
      onClick={() => props.onPick(code)}
    />
  );
}

/** With no `parent`, the concepts at the top. */
export function Children({
  name,
  parent,
  active,
  onPick,
}: Picking & { parent?: string; active?: string }) {
  const pages = useInfiniteQuery({
    queryKey: ["/v1/ontologies/{name}/children", name, parent],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam: cursor }) =>
      body(
        api.GET("/v1/ontologies/{name}/children", {
          params: { path: { name }, query: { code: parent, cursor } },
        }),
      ),
    getNextPageParam: (page) => page.next ?? undefined,
  });
  return (
    <Loaded query={pages}>
      {(found) => (
        <>
          {found.pages
            .flatMap((page) => page.items)
            .map((concept) => (
              <ConceptLink
                key={concept.code}
                active={concept.code === active}
                {...{ concept, onPick }}
              />
            ))}
          <More query={pages} />
        </>
      )}
    </Loaded>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div role="group" aria-label={title}>
      <Title order={3} fz="sm" mb={2}>
        {title}
      </Title>
      {children}
    </div>
  );
}

export function ConceptCard({ name, code, onPick }: Picking & { code: string }) {
  const concept = $api.useQuery("get", "/v1/ontologies/{name}/concept", {
    params: { path: { name }, query: { code } },
  });
  return (
    <Loaded query={concept}>
      {(found) => (
        <Stack gap="sm" style={{ overflowWrap: "anywhere" }}>
          <Title order={2}>{found.term}</Title>
          <Group gap="xs">
            <Code>{found.code}</Code>
            {found.obsolete && <Badge color="red">Obsolete</Badge>}
            {found.semantic_types.map((type) => (
              <Badge key={type} color="gray">
                {type}
              </Badge>
            ))}
          </Group>
          {found.definition && <Text size="sm">{found.definition}</Text>}
          {found.replaced_by.length > 0 && (
            <Part title="Replaced by">
              {found.replaced_by.map((next) => (
                <NavLink key={next} component="button" label={next} onClick={() => onPick(next)} />
              ))}
            </Part>
          )}
          {found.synonyms.length > 0 && (
            <Part title="Synonyms">
              <Text size="sm">{found.synonyms.join(" · ")}</Text>
            </Part>
          )}
          {found.parents.length > 0 && (
            <Part title="Parents">
              {found.parents.map((parent) => (
                <ConceptLink key={parent.code} concept={parent} onPick={onPick} />
              ))}
            </Part>
          )}
          {found.children > 0 && (
            <Part title="Children">
              <Children {...{ name, onPick }} parent={found.code} />
            </Part>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

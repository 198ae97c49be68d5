import { Card, Grid, NavLink, ScrollArea, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { $api } from "@/api/client";
import { Empty, Loaded } from "@/components";
import { Children, ConceptCard, type Picking } from "./ConceptCard";

function Hits({ name, text, code, onPick }: Picking & { text: string; code?: string }) {
  const hits = $api.useQuery(
    "post",
    "/v1/ontologies/{name}/search",
    { params: { path: { name } }, body: { text } },
    { placeholderData: keepPreviousData },
  );
  return (
    <Loaded query={hits}>
      {({ results }) =>
        results.length ? (
          results.map((hit) => (
            <NavLink
              key={hit.code}
              component="button"
              label={hit.term}
              description={hit.matched === hit.term ? hit.code : `${hit.code} · ${hit.matched}`}
              active={hit.code === code}
              onClick={() => onPick(hit.code)}
            />
          ))
        ) : (
          <Empty title="No match">Try fewer letters, or another word for it.</Empty>
        )
      }
    </Loaded>
  );
}

export function Browse({ code, ...picking }: Picking & { code?: string }) {
  const [typed, setTyped] = useState("");
  const [text] = useDebouncedValue(typed.trim(), 100);
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 5 }}>
        <TextInput
          type="search"
          aria-label="Search by term or code"
          placeholder="Search by term or code"
          leftSection={<IconSearch size={16} />}
          mb="xs"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <ScrollArea.Autosize mah="calc(100vh - 290px)" role="group" aria-label="Concepts">
          {text ? (
            <Hits {...picking} {...{ text, code }} />
          ) : (
            <Children {...picking} active={code} />
          )}
        </ScrollArea.Autosize>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 7 }}>
        <Card component="section" aria-label="Concept">
          {code ? (
            <ConceptCard {...picking} code={code} />
          ) : (
            <Text size="sm" c="dimmed">
              Choose a concept to see its synonyms, parents and children.
            </Text>
          )}
        </Card>
      </Grid.Col>
    </Grid>
  );
}

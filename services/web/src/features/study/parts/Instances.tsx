import { Anchor, Badge, Card, Group, Mark, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Agreement } from "@/api/client";
import { useProject, workspacePath } from "@/app/project";
import { Loaded } from "@/components";
import { Passage } from "@/lib/passage";
import { type Query, usePages } from "./data";
import { More } from "./Grid";
import { Reading } from "./Reading";

type Instance = Agreement["Instance"];

export const ERRORS = {
  missing: "Missed",
  spurious: "Not in gold",
  boundary: "Boundary",
  type: "Type",
  attribute: "Attribute",
  concept: "Concept",
  polarity: "Polarity",
};

function Excerpt({ excerpt, ours, theirs }: Instance) {
  if (!excerpt) return null;
  const passage = new Passage(excerpt.text);
  const spans = [ours, theirs].flatMap((graph) => graph.entities ?? []).flatMap((e) => e.spans);
  const inside = spans.flat().map((at) => Math.min(at - excerpt.start, passage.length));
  const cuts = [...new Set([0, ...inside, passage.length])].sort((a, b) => a - b);
  return (
    <Text size="sm" my={6} translate="no">
      {cuts.slice(1).map((end, n) => {
        const [words, at] = [passage.slice(cuts[n], end), excerpt.start + cuts[n]];
        return spans.some(([a, b]) => a <= at && at < b) ? <Mark key={n}>{words}</Mark> : words;
      })}
    </Text>
  );
}

function InstanceCard({ instance }: { instance: Instance }) {
  const { name } = useProject();
  const { sides, ours, theirs, kind } = instance;
  const againstGold = sides[0] === "gold";
  const at = againstGold ? { layer: "gold", entity: ours.entities?.[0]?.id } : {};
  return (
    <Card component="li" padding="sm">
      <Group gap="xs">
        <Anchor component={Link} size="sm" to={workspacePath(name, instance.document, at)}>
          {instance.name}
        </Anchor>
        {againstGold && kind !== "agreed" && <Badge color="gray">{ERRORS[kind]}</Badge>}
        {instance.trained && <Badge color="orange">The model trained on this</Badge>}
      </Group>
      <Excerpt {...instance} />
      <SimpleGrid cols={2}>
        {[ours, theirs].map((graph, n) => (
          <div key={n}>
            <Text className="eyebrow">{sides[n]}</Text>
            <Reading graph={graph} rivals={[ours, theirs]} />
          </div>
        ))}
      </SimpleGrid>
      {instance.reason && (
        <Text size="sm" mt={6}>
          <b>The adjudicator’s reason:</b> {instance.reason}
        </Text>
      )}
    </Card>
  );
}

/** Places in documents, each with what two sides made of it. */
export function Instances(props: { path: string; query: Query; empty: ReactNode }) {
  const pages = usePages<Agreement["Page_Instance_"]>(props.path, { ...props.query, limit: 20 });
  return (
    <Loaded query={pages}>
      {({ items }) =>
        items.length ? (
          <>
            <Stack component="ul" gap="xs" p={0} m={0} aria-label="Examples">
              {items.map((instance, n) => (
                <InstanceCard key={n} instance={instance} />
              ))}
            </Stack>
            <More query={pages} />
          </>
        ) : (
          props.empty
        )
      }
    </Loaded>
  );
}

import { Anchor, Badge, Card, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Agreement } from "@/api/client";
import { useProject, workspacePath } from "@/app/project";
import { Loaded, Marked, More } from "@/components";
import { type Query, usePages } from "./data";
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
  const spans = [ours, theirs].flatMap((graph) => graph.entities ?? []).flatMap((e) => e.spans);
  return (
    <Text size="sm" my={6} translate="no">
      <Marked
        text={excerpt.text}
        spans={spans.map((span) => span.map((at) => at - excerpt.start))}
      />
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

import { Anchor, Group, Spoiler, Table, Text, Title } from "@mantine/core";
import { Link } from "react-router";
import { $api, type Ontology } from "@/api/client";
import { workspacePath } from "@/app/project";
import { Loaded } from "@/components";

const SHOWN = 50;

export function GoneCodes({ project }: { project: string }) {
  const gone = $api.useQuery("get", "/v1/projects/{project}/gone-codes", {
    params: { path: { project } },
  });
  const row = (each: Ontology["GoneCode"]) => [
    each.ontology,
    `${each.code} ${each.term}`,
    each.versions.join(", "),
    each.status === "removed" ? "Removed" : "Obsolete",
    each.replaced_by.map(({ code, term }) => `${code} ${term}`).join("; "),
    each.count.toLocaleString(),
    <Spoiler maxHeight={26} showLabel="More" hideLabel="Fewer" maw={240}>
      <Group gap={0}>
        {each.uses.slice(0, SHOWN).map(({ document, owner, entity }, index) => (
          <Anchor
            key={index}
            component={Link}
            to={workspacePath(project, document, { layer: owner, entity })}
            aria-label={`Open annotation ${index + 1} of ${each.code}`}
            size="sm"
            ta="center"
            w={28}
            lh="24px"
          >
            {index + 1}
          </Anchor>
        ))}
      </Group>
    </Spoiler>,
  ];
  return (
    <section>
      <Title order={2}>Codes that have gone</Title>
      <Text size="sm" c="dimmed" mb="xs">
        This project’s annotations whose code the serving version dropped or made obsolete. Blind
        documents are left out.
      </Text>
      <Loaded query={gone}>
        {({ items }) =>
          items.length ? (
            <Table
              aria-label="Codes that have gone"
              data={{
                head: ["Ontology", "Concept", "Mapped with", "Now", "Replaced by", "Uses", "Open"],
                body: items.map(row),
              }}
            />
          ) : (
            <Text size="sm">None. Look here again after loading a new release.</Text>
          )
        }
      </Loaded>
    </section>
  );
}

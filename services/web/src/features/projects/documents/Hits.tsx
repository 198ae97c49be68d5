import { ActionIcon, Anchor, Badge, Group, Mark, Table, Text } from "@mantine/core";
import { IconCheck, IconDots, IconEyeOff, IconPencil } from "@tabler/icons-react";
import { Fragment } from "react";
import { Link } from "react-router";
import type { Documents } from "@/api/client";
import { useProject, workspacePath } from "@/app/project";
import { TypeBadge } from "@/components";
import { STATUSES } from "../common";

type Hit = Documents["Hit"];
const COLORS = { untouched: "gray", open: "blue", finished: "teal", gold: "yellow" };
const FIELDS = { patient: "Patient", date: "Date", kind: "Kind" };

function Matches({ hit, columns }: { hit: Hit; columns: number }) {
  const project = useProject().name;
  const at = ({ owner, entity }: Documents["Match"]) =>
    workspacePath(project, hit.id, { layer: owner ?? undefined, entity: entity ?? undefined });
  return (
    <Table.Tr>
      <Table.Td colSpan={columns} pt={0} pl="lg" maw={0}>
        {hit.matches.map((match, index) => (
          <Anchor
            key={index}
            component={Link}
            to={at(match)}
            c="dimmed"
            display="block"
            py={2}
            size="sm"
            truncate
          >
            {match.type && <TypeBadge type={match.type} />} {match.owner && `${match.owner}: `}…
            {match.before}
            <Mark>{match.text}</Mark>
            {match.after}…
          </Anchor>
        ))}
      </Table.Td>
    </Table.Tr>
  );
}

function Layers({ hit }: { hit: Hit }) {
  const project = useProject().name;
  return (
    <Group gap="sm" style={{ rowGap: 0 }}>
      {hit.owners.map(({ owner, status }) => (
        <Anchor
          key={owner}
          component={Link}
          to={workspacePath(project, hit.id, { layer: owner })}
          aria-label={`${owner}’s layer of ${hit.name}, ${status}`}
          size="sm"
          py={2}
        >
          {status === "finished" ? <IconCheck size={12} /> : <IconPencil size={12} />} {owner}
        </Anchor>
      ))}
    </Group>
  );
}

export function Hits({ hits, onDetails }: { hits: Hit[]; onDetails: (hit: Hit) => void }) {
  const project = useProject().name;
  const fields = Object.entries(FIELDS).filter(([field]) => hits.some((h) => h.metadata[field]));
  const head = ["Name", "Status", "Layers", ...fields.map(([, title]) => title), "Details"];
  return (
    <Table verticalSpacing={4}>
      <Table.Thead>
        <Table.Tr>
          {head.map((title) => (
            <Table.Th key={title} w={title === "Details" ? 70 : undefined}>
              {title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {hits.map((hit) => (
          <Fragment key={hit.id}>
            <Table.Tr style={hit.matches.length ? { borderBottom: 0 } : undefined}>
              <Table.Td style={{ overflowWrap: "anywhere" }}>
                <Anchor component={Link} to={workspacePath(project, hit.id)} size="sm" fw={500}>
                  {hit.name}
                </Anchor>
              </Table.Td>
              <Table.Td>
                <Group gap={4}>
                  <Badge color={COLORS[hit.status]}>{STATUSES[hit.status]}</Badge>
                  {hit.split && <Badge color="gray">{hit.split}</Badge>}
                  {hit.blind && (
                    <Badge color="gray" leftSection={<IconEyeOff size={12} />}>
                      Blind
                    </Badge>
                  )}
                </Group>
              </Table.Td>
              <Table.Td>
                <Layers hit={hit} />
              </Table.Td>
              {fields.map(([field]) => (
                <Table.Td key={field} maw={220}>
                  <Text size="sm" truncate>
                    {String(hit.metadata[field] ?? "")}
                  </Text>
                </Table.Td>
              ))}
              <Table.Td>
                <ActionIcon aria-label={`Details of ${hit.name}`} onClick={() => onDetails(hit)}>
                  <IconDots size={16} />
                </ActionIcon>
              </Table.Td>
            </Table.Tr>
            {hit.matches.length > 0 && <Matches hit={hit} columns={head.length} />}
          </Fragment>
        ))}
      </Table.Tbody>
    </Table>
  );
}

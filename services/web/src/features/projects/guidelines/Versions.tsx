import {
  Card,
  Grid,
  Group,
  NativeSelect,
  NavLink,
  ScrollArea,
  Stack,
  Switch,
  Text,
  Title,
} from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";
import { $api } from "@/api/client";
import { Loaded } from "@/components";
import { when } from "@/lib/format";
import { useHere } from "../common";
import { Differences } from "../Differences";
import { Manual } from "./Manual";

const TINTS: Record<string, string> = { "+": "teal", "-": "red" };

function Line({ line }: { line: string }) {
  const tint = TINTS[line[0]];
  return (
    <Text
      size="sm"
      ff="monospace"
      px="xs"
      bg={tint && `var(--mantine-color-${tint}-light)`}
      style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}
    >
      {line.startsWith("@@") ? "⋯" : `${line[0]} ${line.slice(1)}`}
    </Text>
  );
}

function Diff({ version, old }: { version: number; old: number }) {
  const params = { path: { ...useHere().path, version }, query: { old } };
  const diff = $api.useQuery("get", "/v1/projects/{project}/versions/{version}/diff", { params });
  return (
    <Loaded query={diff}>
      {({ types, guidelines }) => (
        <>
          <Title order={3}>Schema</Title>
          {types.length ? <Differences items={types} /> : <Text size="sm">No change.</Text>}
          <Title order={3}>Guidelines</Title>
          <div>
            {guidelines.map((line, index) => (
              <Line key={index} line={line} />
            ))}
            {!guidelines.length && <Text size="sm">No change.</Text>}
          </div>
        </>
      )}
    </Loaded>
  );
}

function Whole({ version }: { version: number }) {
  const params = { path: { ...useHere().path, version } };
  const query = $api.useQuery("get", "/v1/projects/{project}/versions/{version}", { params });
  return <Loaded query={query}>{(found) => <Manual version={found} />}</Loaded>;
}

function OneVersion({ version }: { version: number }) {
  const [old, setOld] = useInputState(`${version - 1}`);
  const [whole, setWhole] = useInputState(version === 1);
  const earlier = Array.from({ length: version - 1 }, (_, back) => version - 1 - back);
  return (
    <Stack gap="sm">
      <Group>
        <Title order={2} mr="auto">
          Version {version}
        </Title>
        {!whole && (
          <NativeSelect
            aria-label="Compared with"
            size="xs"
            data={earlier.map((n) => ({ value: `${n}`, label: `Compared with version ${n}` }))}
            value={old}
            onChange={setOld}
          />
        )}
        {version > 1 && <Switch label="Whole text" checked={whole} onChange={setWhole} />}
      </Group>
      {whole ? <Whole version={version} /> : <Diff version={version} old={Number(old)} />}
    </Stack>
  );
}

export function Versions({ current }: { current: number }) {
  const versions = $api.useQuery("get", "/v1/projects/{project}/versions", { params: useHere() });
  const [chosen, choose] = useState(current);
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 4 }}>
        <ScrollArea.Autosize mah="calc(100vh - 220px)">
          <Loaded query={versions}>
            {({ items }) =>
              items.map(({ version, user, created, message }) => (
                <NavLink
                  key={version}
                  component="button"
                  label={`Version ${version}${message && `: ${message}`}`}
                  description={`${user}, ${when(created)}`}
                  active={version === chosen}
                  aria-pressed={version === chosen}
                  onClick={() => choose(version)}
                  bdrs="md"
                />
              ))
            }
          </Loaded>
        </ScrollArea.Autosize>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 8 }}>
        <Card>
          <OneVersion key={chosen} version={chosen} />
        </Card>
      </Grid.Col>
    </Grid>
  );
}

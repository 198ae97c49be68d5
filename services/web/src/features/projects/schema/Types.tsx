import {
  Button,
  Card,
  Grid,
  Group,
  Modal,
  NavLink,
  ScrollArea,
  Stack,
  Text,
  TextInput,
  Title,
} from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { IconSitemap } from "@tabler/icons-react";
import { useState } from "react";
import { type Schema, useSchema } from "@/app/project";
import { Empty, TypeBadge } from "@/components";
import { namesOf } from "../common";
import { type Action, ACTIONS, Restructure } from "./Restructure";
import { TypeForm } from "./TypeForm";
import {
  type AnyType,
  type Group as TypeGroup,
  inOrder,
  NOUNS,
  typesOf,
  without,
} from "./hierarchy";

interface Props {
  group: TypeGroup;
  schema: Schema;
  unsaved: boolean;
  onChange: (schema: Schema) => void;
}

export function Types({ group, schema, unsaved, onChange }: Props) {
  const types = typesOf(schema, group);
  const saved = namesOf(useSchema().data?.[group]);
  const [typed, setTyped] = useInputState("");
  const [chosen, choose] = useState("");
  const [action, setAction] = useState<Action | null>(null);
  const type = types.find(({ name }) => name === chosen) ?? types.at(0);
  const name = typed.trim();
  const listed = inOrder(types).filter(([each]) =>
    each.name.toLowerCase().includes(name.toLowerCase()),
  );
  const actions = (Object.keys(ACTIONS) as Action[]).filter(
    (each) => each !== "move" || group === "entities",
  );

  const change = (part: Partial<AnyType>) =>
    onChange({ ...schema, [group]: types.map((t) => (t === type ? { ...t, ...part } : t)) });
  function add(event: { preventDefault: () => void }) {
    event.preventDefault();
    if (!name) return;
    if (!namesOf(types).includes(name)) onChange({ ...schema, [group]: [...types, { name }] });
    choose(name);
    setTyped("");
  }
  return (
    <Grid>
      <Grid.Col span={{ base: 12, md: 3 }}>
        <form onSubmit={add}>
          <Group gap={6} wrap="nowrap" mb="xs">
            <TextInput
              aria-label="Find or add a type"
              placeholder="Find or add a type"
              flex={1}
              value={typed}
              onChange={setTyped}
            />
            <Button type="submit" variant="default" px="sm">
              Add
            </Button>
          </Group>
        </form>
        <ScrollArea.Autosize mah="calc(100vh - 270px)">
          {listed.map(([each, depth]) => (
            <NavLink
              key={each.name}
              component="button"
              label={group === "entities" ? <TypeBadge type={each.name} /> : each.name}
              active={each === type}
              aria-pressed={each === type}
              onClick={() => choose(each.name)}
              pl={8 + 16 * depth}
              py={3}
              bdrs="md"
            />
          ))}
        </ScrollArea.Autosize>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 9 }}>
        {type ? (
          <Card>
            <Stack gap="sm">
              <Group gap={4}>
                <Title order={2} mr="auto">
                  {type.name}
                </Title>
                {unsaved ? (
                  <Text size="xs" c="dimmed">
                    Save first to rename, merge, split or move.
                  </Text>
                ) : (
                  actions.map((each) => (
                    <Button
                      key={each}
                      size="compact-sm"
                      variant="subtle"
                      onClick={() => setAction(each)}
                    >
                      {ACTIONS[each]}…
                    </Button>
                  ))
                )}
                <Button
                  size="compact-sm"
                  variant="subtle"
                  color="red"
                  title="Annotations of a removed type are kept."
                  onClick={() => onChange(without(schema, group, type))}
                >
                  Remove type
                </Button>
              </Group>
              <TypeForm
                key={type.name}
                {...{ group, schema, type, change }}
                saved={saved.includes(type.name)}
              />
            </Stack>
          </Card>
        ) : (
          <Empty icon={IconSitemap} title={`No ${NOUNS[group]}s yet`}>
            Type a name on the left and press Enter, or load a configuration with “Load a file”.
          </Empty>
        )}
      </Grid.Col>
      {action && type && (
        <Modal opened onClose={() => setAction(null)} title={`${ACTIONS[action]} ${type.name}`}>
          <Restructure
            {...{ action, group, types }}
            type={type.name}
            onDone={(now) => {
              setAction(null);
              choose(now);
            }}
          />
        </Modal>
      )}
    </Grid>
  );
}

import { Button, Group, Modal, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { Fragment } from "react";
import { ErrorNote } from "@/components";
import { enter } from "../commands";
import { useDesk, useDraftState } from "../model/desk";
import type { Item } from "../model/items";
import { Summary } from "../panels/Summary";

const SHOWN = 20;
const frame = { opened: true, onClose() {}, withCloseButton: false, zIndex: 400 };

function Version({ item, label }: { item?: Item; label: string }) {
  return (
    <Paper withBorder p="xs" role="group" aria-label={label}>
      <div className="eyebrow">{label}</div>
      {item ? <Summary item={item} /> : <Text size="sm">Deleted</Text>}
    </Paper>
  );
}

/** Asks the person what to do when an edit cannot be saved as it is. */
export function Conflict() {
  const { draft } = useDesk();
  const clashes = useDraftState(({ clashes }) => clashes);
  const refusal = useDraftState(({ refusal }) => refusal);
  if (refusal) {
    return (
      <Modal {...frame} title="An edit was not saved">
        <ErrorNote error={refusal} />
        <Group justify="flex-end" mt="md">
          <Button variant="default" onClick={() => (draft.proceed(true), enter("text"))}>
            Discard that edit
          </Button>
          <Button data-autofocus onClick={() => (draft.proceed(false), enter("text"))}>
            Try again
          </Button>
        </Group>
      </Modal>
    );
  }
  if (!clashes.length) return null;
  return (
    <Modal {...frame} title="This was also changed elsewhere" size="lg">
      <Stack>
        <Text size="sm" data-autofocus tabIndex={-1} style={{ outline: 0 }}>
          Another tab or person saved first. Choose which version stays; your other edits are saved
          either way.
        </Text>
        <SimpleGrid cols={2} spacing="xs">
          {clashes.slice(0, SHOWN).map(({ id, mine, theirs }) => (
            <Fragment key={id}>
              <Version label="Saved version" item={theirs} />
              <Version label="Your version" item={mine} />
            </Fragment>
          ))}
          {clashes.length > SHOWN && <Text size="sm">And {clashes.length - SHOWN} more.</Text>}
        </SimpleGrid>
        <SimpleGrid cols={2} spacing="xs">
          <Button variant="default" onClick={() => (draft.resolve("theirs"), enter("text"))}>
            Keep the saved version
          </Button>
          <Button onClick={() => (draft.resolve("mine"), enter("text"))}>Keep your version</Button>
        </SimpleGrid>
      </Stack>
    </Modal>
  );
}

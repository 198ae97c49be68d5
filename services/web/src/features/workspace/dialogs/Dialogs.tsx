import { Button, Drawer, Group, Modal, Select, Slider, Stack, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { Spotlight } from "@mantine/spotlight";
import { useState } from "react";
import { count } from "@/lib/format";
import { type Command, enter } from "../commands";
import { Keys } from "../keyboard";
import { useDesk, useDeskState } from "../model/desk";
import { acceptConfident, assign, confident } from "../model/editing";
import { link, linkTypes } from "../model/linking";
import { selected, visitSuggestion } from "../model/moving";
import { Conflict } from "./Conflict";
import { History } from "./History";
import { Shortcuts } from "./Shortcuts";

type Closing = { close: () => void };

function Palette({ commands }: { commands: Command[] }) {
  const desk = useDesk();
  const [open, setOpen] = useState(false);
  const actions = () => [
    ...commands
      .filter(({ unlisted, when }) => !unlisted && (!when || when()))
      .map(({ label, keys, run }) => ({
        id: label,
        label,
        rightSection: <Keys keys={keys[0]} />,
        onClick: () => (enter("text"), run()),
      })),
    ...(desk.editable && selected(desk.state.focus).length ? desk.rules.tree : [])
      .filter((type) => !type.abstract)
      .map(({ name }) => ({
        id: `type ${name}`,
        label: `Annotate as ${name}`,
        onClick: () => (enter("text"), assign(desk, name)),
      })),
  ];
  return (
    <Spotlight
      actions={open ? actions() : []}
      shortcut={null}
      onSpotlightOpen={() => setOpen(true)}
      onSpotlightClose={() => {
        setOpen(false);
        if (document.activeElement === document.body) enter("text");
      }}
      returnFocus={false}
      transitionProps={{ duration: 0 }}
      searchProps={{ placeholder: "Type a command", "aria-label": "Command", autoFocus: true }}
      nothingFound="No command has that name here"
      scrollable
    />
  );
}

function Confident({ close }: Closing) {
  const desk = useDesk();
  const [least, setLeast] = useLocalStorage({
    key: "least-confidence",
    defaultValue: 80,
    getInitialValueInEffect: false,
  });
  const { suggested } = useDeskState(({ board }) => board);
  const size = confident(desk, least).length;
  return (
    <Stack>
      <Text size="sm">
        At least <b>{least}%</b> sure: {size} of {count(suggested.size, "suggestion")}. One undo
        takes them all back.
      </Text>
      <Slider
        thumbLabel="Least confidence"
        label={null}
        max={95}
        step={5}
        value={least}
        onChange={setLeast}
      />
      <Button autoFocus data-autofocus onClick={() => (acceptConfident(desk, least), close())}>
        Accept {count(size, "suggestion")}
      </Button>
    </Stack>
  );
}

function Unreviewed({ close, finish }: Closing & { finish: () => void }) {
  const desk = useDesk();
  return (
    <Stack>
      <Text size="sm">
        You have not answered {count(desk.state.board.suggested.size, "suggestion")}. Finishing says
        that your layer is complete without them.
      </Text>
      <Group justify="flex-end">
        <Button variant="default" onClick={() => (visitSuggestion(desk, 1), close())}>
          Review them
        </Button>
        <Button autoFocus data-autofocus onClick={() => (close(), finish())}>
          Finish anyway
        </Button>
      </Group>
    </Stack>
  );
}

function RelationChoice({ close }: Closing) {
  const desk = useDesk();
  const types = linkTypes(desk);
  return (
    <Select
      aria-label="Relation type"
      placeholder="Search"
      autoFocus
      data-autofocus
      searchable
      dropdownOpened
      selectFirstOptionOnChange
      data={types}
      mb={Math.min(types.length * 34, 220) + 16}
      comboboxProps={{ withinPortal: false }}
      onOptionSubmit={(type) => (link(desk, type), close())}
    />
  );
}

export function Dialogs({ commands, finish }: { commands: Command[]; finish: () => void }) {
  const desk = useDesk();
  const dialog = useDeskState(({ dialog }) => dialog);
  const close = () => {
    desk.set({ dialog: undefined });
    enter("text");
  };
  const frame = { opened: true, onClose: close, returnFocus: false };
  return (
    <>
      <Palette commands={commands} />
      <Conflict />
      {dialog === "shortcuts" && (
        <Modal {...frame} title="Keyboard shortcuts" size={1040}>
          <Shortcuts commands={commands} />
        </Modal>
      )}
      {dialog === "history" && (
        <Drawer {...frame} title="History">
          <History close={close} />
        </Drawer>
      )}
      {dialog === "confident" && (
        <Modal {...frame} title="Accept all above a confidence" size="sm">
          <Confident close={close} />
        </Modal>
      )}
      {dialog === "finish" && (
        <Modal {...frame} title="Finish this document?">
          <Unreviewed {...{ close, finish }} />
        </Modal>
      )}
      {dialog === "relation" && (
        <Modal
          {...frame}
          title="Which relation?"
          size="xs"
          overlayProps={{ backgroundOpacity: 0.15 }}
        >
          <RelationChoice close={close} />
        </Modal>
      )}
    </>
  );
}

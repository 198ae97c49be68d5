import { Button, Group, Modal, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useBlocker } from "react-router";

/** Show it while there are unsaved changes, and it asks before the page is left. */
export function LeaveGuard() {
  const leaving = useBlocker(true);
  useWindowEvent("beforeunload", (event) => event.preventDefault());
  return (
    <Modal
      opened={leaving.state === "blocked"}
      onClose={() => leaving.reset?.()}
      title="Leave without saving?"
    >
      <Text size="sm">Your changes on this page will be lost.</Text>
      <Group justify="flex-end" mt="md">
        <Button variant="default" onClick={leaving.reset} data-autofocus>
          Stay
        </Button>
        <Button color="red" onClick={leaving.proceed}>
          Leave
        </Button>
      </Group>
    </Modal>
  );
}

import { Text } from "@mantine/core";
import { modals } from "@mantine/modals";

/** Asks before something that cannot be undone. `action` names the button. */
export function confirm(title: string, message: string, action: string, onConfirm: () => void) {
  modals.openConfirmModal({
    title,
    children: <Text size="sm">{message}</Text>,
    labels: { confirm: action, cancel: "Cancel" },
    confirmProps: { color: "red" },
    onConfirm,
  });
}

import { Button, type ButtonProps, Kbd } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";

/** Runs an action on a key, unless the key is held down or meant for a field. */
export function useKey(key: string, action: () => void, enabled = true) {
  useHotkeys(enabled ? [[key, (event) => !event.repeat && action()]] : []);
}

interface Props extends ButtonProps {
  press: string;
  onClick: () => void;
}

export function KeyButton({ press, onClick, ...rest }: Props) {
  useKey(press, onClick, !rest.disabled && !rest.loading);
  return (
    <Button
      size="xs"
      variant="default"
      aria-keyshortcuts={press}
      rightSection={
        <Kbd size="xs" aria-hidden>
          {press}
        </Kbd>
      }
      onClick={onClick}
      {...rest}
    />
  );
}

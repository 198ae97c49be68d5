import { Button, Group, Text } from "@mantine/core";

interface Props {
  /** The cursors of the pages after the first, up to the one shown. */
  trail: string[];
  next?: string | null;
  onChange: (trail: string[]) => void;
}

export function Pager({ trail, next, onChange }: Props) {
  if (!trail.length && !next) return null;
  const go = (to: string[]) => {
    onChange(to);
    scrollTo({ top: 0 });
  };
  return (
    <Group justify="center" mt="md">
      <Button variant="default" disabled={!trail.length} onClick={() => go(trail.slice(0, -1))}>
        Previous
      </Button>
      <Text size="sm">Page {trail.length + 1}</Text>
      <Button variant="default" disabled={!next} onClick={() => go([...trail, next!])}>
        Next
      </Button>
    </Group>
  );
}

import { ActionIcon, Button, Group, Stack } from "@mantine/core";
import { IconPlus, IconX } from "@tabler/icons-react";
import type { ReactNode } from "react";

interface Props<T> {
  /** What one row is called. */
  noun: string;
  rows: T[];
  blank: T;
  onChange: (rows: T[]) => void;
  children: (row: T, change: (part: Partial<T>) => void) => ReactNode;
}

/** A list in a form, to which rows can be added and from which they can be removed. */
export function Rows<T extends object>({ noun, rows, blank, onChange, children }: Props<T>) {
  return (
    <Stack gap="xs">
      {rows.map((row, index) => (
        <Group
          key={index}
          role="group"
          aria-label={`${noun} ${index + 1}`}
          gap="xs"
          align="flex-start"
          wrap="nowrap"
        >
          {children(row, (part) =>
            onChange(rows.map((other, at) => (at === index ? { ...row, ...part } : other))),
          )}
          <ActionIcon
            mt={4}
            aria-label={`Remove ${noun} ${index + 1}`}
            onClick={() => onChange(rows.filter((_, at) => at !== index))}
          >
            <IconX size={16} />
          </ActionIcon>
        </Group>
      ))}
      <div>
        <Button
          size="compact-sm"
          variant="subtle"
          leftSection={<IconPlus size={14} />}
          onClick={() => onChange([...rows, blank])}
        >
          Add {noun}
        </Button>
      </div>
    </Stack>
  );
}

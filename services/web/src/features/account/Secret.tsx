import { Button, Code, CopyButton, Group, Stack, Text } from "@mantine/core";

/** A key or a password, the one time that it can be seen. */
export function Secret({ value, onDone }: { value: string; onDone: () => void }) {
  return (
    <Stack>
      <Text size="sm">Copy it now. It is not shown again.</Text>
      <Code
        p="sm"
        fz="sm"
        data-testid="secret"
        style={{ overflowWrap: "anywhere", userSelect: "all" }}
      >
        {value}
      </Code>
      <Group justify="flex-end">
        <CopyButton value={value}>
          {({ copied, copy }) => (
            <Button variant="default" onClick={copy}>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
        <Button onClick={onDone}>Done</Button>
      </Group>
    </Stack>
  );
}

import { Group, Text } from "@mantine/core";

export function Logo({ size = 24 }: { size?: number }) {
  return (
    <Group gap={8} wrap="nowrap">
      <img src="/favicon.svg" width={size} height={size} alt="" />
      <Text fw={650} fz={size * 0.68} lts={-0.3}>
        Goldnote
      </Text>
    </Group>
  );
}

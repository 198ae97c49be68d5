import { Stack, Text, ThemeIcon } from "@mantine/core";
import type { ComponentType, ReactNode } from "react";

interface Props {
  title: string;
  icon?: ComponentType<{ size?: number; stroke?: number }>;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ title, icon: Icon, children, action }: Props) {
  return (
    <Stack align="center" gap={6} py={48} px="md" ta="center">
      {Icon && (
        <ThemeIcon variant="light" color="gray" size={48} radius="xl" mb={6}>
          <Icon size={24} stroke={1.6} />
        </ThemeIcon>
      )}
      <Text fw={600}>{title}</Text>
      <Text component="div" size="sm" c="dimmed" maw={440} mb={action ? "xs" : 0}>
        {children}
      </Text>
      {action}
    </Stack>
  );
}

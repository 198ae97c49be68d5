import { Group, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

interface Props {
  title: string;
  /** For the tab, when the title names a patient or document: the browser's history keeps it. */
  tab?: string;
  description?: ReactNode;
  /** The page's actions. */
  children?: ReactNode;
}

export function PageHeader({ title, tab = title, description, children }: Props) {
  useDocumentTitle(`${tab} · Goldnote`);
  return (
    <Group justify="space-between" align="flex-start" mb="lg">
      <div style={{ flex: "1 1 20rem", minWidth: 0 }}>
        <Title order={1}>{title}</Title>
        {description && (
          <Text component="div" size="sm" c="dimmed" mt={2} maw={720}>
            {description}
          </Text>
        )}
      </div>
      <Group gap="xs">{children}</Group>
    </Group>
  );
}

import { Badge, Button, Card, Group, SimpleGrid, Text } from "@mantine/core";
import { IconFolders, IconPlus } from "@tabler/icons-react";
import { Link } from "react-router";
import { type Project, projectPath, useProjects } from "@/app/project";
import { Empty, Loaded, PageHeader } from "@/components";
import { count, when } from "@/lib/format";

function ProjectCard({ project }: { project: Project }) {
  return (
    <Card component={Link} to={projectPath(project.name)} mih={124}>
      <Group justify="space-between" wrap="nowrap">
        <Text fw={600} truncate>
          {project.name}
        </Text>
        <Badge color="gray" flex="none">
          {project.role}
        </Badge>
      </Group>
      <Text size="sm" c="dimmed" lineClamp={2} mt={4} mb="xs">
        {project.description}
      </Text>
      <Text size="xs" c="dimmed" mt="auto">
        {count(project.members.length, "member")} · created {when(project.created)}
      </Text>
    </Card>
  );
}

export default function Projects() {
  return (
    <>
      <PageHeader title="Projects">
        <Button component={Link} to="/new-project" leftSection={<IconPlus size={16} />}>
          New project
        </Button>
      </PageHeader>
      <Loaded query={useProjects()}>
        {(projects) =>
          projects.length ? (
            <SimpleGrid cols={{ base: 1, md: 2, lg: 3 }}>
              {projects.map((project) => (
                <ProjectCard key={project.id} project={project} />
              ))}
            </SimpleGrid>
          ) : (
            <Empty icon={IconFolders} title="You are in no project yet">
              Start one with “New project”, or ask a study’s manager to add you to theirs.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

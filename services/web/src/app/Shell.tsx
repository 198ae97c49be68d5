import {
  ActionIcon,
  Anchor,
  AppShell,
  Burger,
  Button,
  Group,
  Menu,
  NavLink,
  ScrollArea,
  Space,
  Text,
} from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Spotlight, spotlight } from "@mantine/spotlight";
import { IconSearch, IconSelector } from "@tabler/icons-react";
import { Fragment } from "react";
import { Link, NavLink as RouterLink, Outlet, useNavigate } from "react-router";
import { UnsavedElsewhere } from "@/features/workspace/UnsavedElsewhere";
import { Logo } from "./Logo";
import { projectPath, useOptionalProject, useProjects } from "./project";
import { destinations } from "./screens";
import { useUser } from "./session";
import { ThemeToggle, UserMenu } from "./UserMenu";

function ProjectMenu({ current }: { current: string }) {
  const projects = useProjects().data ?? [];
  return (
    <Menu position="bottom-start" width={260}>
      <Menu.Target>
        <Button variant="subtle" color="gray" c="bright" rightSection={<IconSelector size={16} />}>
          {current}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="70vh" style={{ overflowY: "auto" }}>
        {projects.map(({ name }) => (
          <Menu.Item key={name} component={Link} to={projectPath(name)}>
            {name}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item component={Link} to="/">
          All projects
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

export function Shell() {
  const { admin } = useUser();
  const project = useOptionalProject();
  const navigate = useNavigate();
  const [opened, { toggle, close }] = useDisclosure();
  const links = destinations(admin, project);
  const everywhere = [
    ...links,
    ...(project ? destinations(admin) : []),
    ...(useProjects().data ?? []).map(({ name }) => ({ label: name, to: projectPath(name) })),
  ];
  return (
    <AppShell
      header={{ height: 48 }}
      navbar={{ width: 208, breakpoint: "sm", collapsed: { mobile: !opened } }}
      padding="lg"
    >
      <a className="skip-link" href="#content">
        Skip to content
      </a>
      <AppShell.Header>
        <Group h="100%" px="md" gap="xs" wrap="nowrap">
          <Burger
            opened={opened}
            onClick={toggle}
            hiddenFrom="sm"
            size="sm"
            aria-label="Navigation"
          />
          <Anchor component={Link} to="/" underline="never" c="bright">
            <Logo />
          </Anchor>
          {project && <ProjectMenu current={project.name} />}
          <Space ml="auto" />
          <UnsavedElsewhere />
          <ActionIcon aria-label="Go to (Ctrl+K)" onClick={spotlight.open}>
            <IconSearch size={18} />
          </ActionIcon>
          <ThemeToggle />
          <UserMenu />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar aria-label="Pages" bg="var(--panel)">
        <ScrollArea type="auto" scrollbarSize={6} px="xs" py={4}>
          {links.map(({ to, label, icon: Icon, group }, index) => (
            <Fragment key={to}>
              {group && group !== links[index - 1]?.group && (
                <Text className="eyebrow" px="sm" pt={index ? 7 : 4} pb={1}>
                  {group}
                </Text>
              )}
              <NavLink
                component={RouterLink}
                to={to}
                end={to === "/"}
                label={label}
                leftSection={<Icon size={17} stroke={1.7} />}
                onClick={close}
                py={1}
                bdrs="md"
              />
            </Fragment>
          ))}
        </ScrollArea>
      </AppShell.Navbar>
      <AppShell.Main id="content">
        <Outlet />
      </AppShell.Main>
      <Spotlight
        actions={everywhere.map(({ label, to }) => ({
          id: to,
          label,
          onClick: () => navigate(to),
        }))}
        searchProps={{ placeholder: "Go to a page or project", "aria-label": "Go to" }}
        nothingFound="Nothing has that name"
        scrollable
      />
    </AppShell>
  );
}

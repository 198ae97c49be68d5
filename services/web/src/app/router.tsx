import { Box } from "@mantine/core";
import { IconLock, IconMapOff } from "@tabler/icons-react";
import type { ComponentType } from "react";
import { createBrowserRouter, Navigate, Outlet, useRouteError } from "react-router";
import { Empty, ErrorNote, Loaded } from "@/components";
import type { Screen } from "./feature";
import { ProjectContext, useOptionalProject, useProject, useProjectQuery } from "./project";
import { destinations, mayOpen, screens } from "./screens";
import { returnToPlace, useUser } from "./session";
import { Shell } from "./Shell";

function Guarded({ screen, Page }: { screen: Screen; Page: ComponentType }) {
  const project = useOptionalProject();
  if (mayOpen(screen, useUser().admin, project?.role)) return <Page key={project?.name} />;
  return (
    <Empty icon={IconLock} title="Your role does not open this page">
      Ask {screen.admin ? "an administrator" : "the project’s manager"} for access.
    </Empty>
  );
}

function InProject() {
  return (
    <Loaded query={useProjectQuery()}>
      {(project) => (
        <ProjectContext value={project}>
          <Outlet />
        </ProjectContext>
      )}
    </Loaded>
  );
}

function ProjectHome() {
  const [first] = destinations(useUser().admin, useProject());
  return first ? <Navigate to={first.to} replace /> : null;
}

function Crashed() {
  return (
    <Box p="xl">
      <ErrorNote error={useRouteError()} retry={() => location.reload()} />
    </Box>
  );
}

const missing = (
  <Empty icon={IconMapOff} title="There is no such page">
    Choose one from the navigation.
  </Empty>
);

function routes(scope: Screen["scope"], bare: boolean) {
  return screens
    .filter((screen) => screen.scope === scope && !!screen.bare === bare)
    .map((screen) => ({
      path: screen.path,
      errorElement: <Crashed />,
      lazy: async () => ({
        element: <Guarded screen={screen} Page={(await screen.load()).default} />,
      }),
    }));
}

function scoped(scope: Screen["scope"], home: object[] = []) {
  const framed = [...home, ...routes(scope, false), { path: "*", element: missing }];
  return [{ element: <Shell />, children: framed }, ...routes(scope, true)];
}

returnToPlace();

export const router = createBrowserRouter([
  {
    errorElement: <Crashed />,
    hydrateFallbackElement: <></>,
    children: [
      ...scoped("global"),
      {
        path: "projects/:project",
        element: <InProject />,
        children: scoped("project", [{ index: true, element: <ProjectHome /> }]),
      },
    ],
  },
]);

import type { Screen } from "./feature";
import type { Role } from "./project";
import { GROUPS } from "./feature";

const features = import.meta.glob<Screen[]>("../features/*/screens.ts", {
  eager: true,
  import: "screens",
});

export const screens = Object.values(features).flat();

export function mayOpen(screen: Screen, admin: boolean, role?: Role): boolean {
  if (admin) return true;
  return !screen.admin && (!screen.roles || (!!role && screen.roles.includes(role)));
}

export function destinations(admin: boolean, project?: { name: string; role: Role }) {
  const base = project ? `/projects/${encodeURIComponent(project.name)}` : "";
  const rank = (group?: string) => GROUPS.findIndex((name) => name === group);
  return screens
    .filter((screen) => screen.scope === (project ? "project" : "global"))
    .filter((screen) => mayOpen(screen, admin, project?.role))
    .flatMap(({ nav, path }) => (nav ? [{ ...nav, to: `${base}/${path}` }] : []))
    .sort((a, b) => rank(a.group) - rank(b.group) || (a.order ?? 50) - (b.order ?? 50));
}

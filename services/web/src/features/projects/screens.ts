import {
  IconBook2,
  IconFileExport,
  IconFileImport,
  IconFiles,
  IconHistory,
  IconSettings,
  IconSitemap,
  IconUsers,
} from "@tabler/icons-react";
import type { Screen } from "@/app/feature";

export const screens: Screen[] = [
  { scope: "global", path: "new-project", load: () => import("./NewProject") },
  {
    scope: "project",
    path: "documents",
    load: () => import("./documents/DocumentList"),
    nav: { label: "Documents", icon: IconFiles, group: "Annotate", order: 0 },
  },
  {
    scope: "project",
    path: "guidelines",
    load: () => import("./guidelines/Guidelines"),
    nav: { label: "Guidelines", icon: IconBook2, group: "Annotate", order: 60 },
  },
  {
    scope: "project",
    path: "schema",
    roles: ["manager"],
    load: () => import("./schema/SchemaEditor"),
    nav: { label: "Schema", icon: IconSitemap, group: "Set up", order: 10 },
  },
  {
    scope: "project",
    path: "import",
    roles: ["manager"],
    load: () => import("./transfer/Import"),
    nav: { label: "Import", icon: IconFileImport, group: "Set up", order: 20 },
  },
  {
    scope: "project",
    path: "export",
    load: () => import("./transfer/Export"),
    nav: { label: "Export", icon: IconFileExport, group: "Set up", order: 21 },
  },
  {
    scope: "project",
    path: "members",
    roles: ["manager"],
    load: () => import("./Members"),
    nav: { label: "Members", icon: IconUsers, group: "Set up", order: 60 },
  },
  {
    scope: "project",
    path: "audit",
    roles: ["manager"],
    load: () => import("./Audit"),
    nav: { label: "Audit log", icon: IconHistory, group: "Set up", order: 65 },
  },
  {
    scope: "project",
    path: "settings",
    roles: ["manager"],
    load: () => import("./Settings"),
    nav: { label: "Settings", icon: IconSettings, group: "Set up", order: 69 },
  },
  {
    scope: "global",
    path: "audit",
    admin: true,
    load: () => import("./Audit"),
    nav: { label: "Audit log", icon: IconHistory, group: "Set up", order: 75 },
  },
];

import { IconKey, IconUser, IconUsers } from "@tabler/icons-react";
import type { Screen } from "@/app/feature";

export const screens: Screen[] = [
  {
    scope: "global",
    path: "users",
    admin: true,
    load: () => import("./Users"),
    nav: { label: "Users", icon: IconUsers, group: "Set up", order: 70 },
  },
  {
    scope: "global",
    path: "keys",
    load: () => import("./Keys"),
    nav: { label: "API keys", icon: IconKey, group: "Set up", order: 80 },
  },
  {
    scope: "global",
    path: "account",
    load: () => import("./Account"),
    nav: { label: "Account", icon: IconUser, group: "Set up", order: 90 },
  },
];

import { IconFolders } from "@tabler/icons-react";
import type { Screen } from "@/app/feature";

export const screens: Screen[] = [
  {
    scope: "global",
    path: "",
    load: () => import("./Projects"),
    nav: { label: "Projects", icon: IconFolders, order: 0 },
  },
];

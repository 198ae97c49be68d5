import { IconBrain, IconTemplate } from "@tabler/icons-react";
import type { Screen } from "@/app/feature";

export const screens: Screen[] = [
  {
    scope: "project",
    path: "model",
    load: () => import("./ModelPage"),
    nav: { label: "Model", icon: IconBrain, group: "Automate", order: 10 },
  },
  {
    scope: "project",
    path: "templates",
    load: () => import("./templates/TemplatesPage"),
    roles: ["manager"],
    nav: { label: "Templates", icon: IconTemplate, group: "Automate", order: 20 },
  },
];

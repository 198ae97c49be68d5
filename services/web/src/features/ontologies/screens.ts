import { IconBooks } from "@tabler/icons-react";
import type { Screen } from "@/app/feature";

const nav = { label: "Ontologies", icon: IconBooks, group: "Set up", order: 50 } as const;

export const screens: Screen[] = [
  { scope: "global", path: "ontologies", load: () => import("./Ontologies"), nav },
  { scope: "global", path: "ontologies/:name", load: () => import("./OntologyPage") },
  { scope: "project", path: "ontologies", load: () => import("./Ontologies"), nav },
  { scope: "project", path: "ontologies/:name", load: () => import("./OntologyPage") },
];

import type { Screen } from "@/app/feature";

export const screens: Screen[] = [
  { scope: "project", path: "documents/:id", load: () => import("./Workspace"), bare: true },
];

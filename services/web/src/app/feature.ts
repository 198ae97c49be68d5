import type { ComponentType } from "react";
import type { Role } from "./project";

export const GROUPS = ["Annotate", "Review", "Automate", "Patients", "Set up"] as const;

export interface Screen {
  /** Below `/projects/:project/` for a project's screen, and below `/` for any other. */
  path: string;
  scope: "project" | "global";
  load: () => Promise<{ default: ComponentType }>;
  /** The project roles that may open it; all of them if left out. */
  roles?: Role[];
  /** For administrators alone. */
  admin?: boolean;
  /** Takes the whole window, with no header or navigation. */
  bare?: boolean;
  nav?: {
    label: string;
    icon: ComponentType<{ size?: number; stroke?: number }>;
    group?: (typeof GROUPS)[number];
    order?: number;
  };
}

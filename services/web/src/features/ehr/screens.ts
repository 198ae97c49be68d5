import {
  IconChartDots,
  IconInbox,
  IconPlugConnected,
  IconTimeline,
  IconWebhook,
} from "@tabler/icons-react";
import type { Screen } from "@/app/feature";

const roles: Screen["roles"] = ["manager", "adjudicator", "viewer"];

export const screens: Screen[] = [
  {
    scope: "global",
    path: "connectors",
    admin: true,
    load: () => import("./connectors/Connectors"),
    nav: { label: "Connectors", icon: IconPlugConnected, group: "Patients", order: 10 },
  },
  {
    scope: "global",
    path: "messages",
    admin: true,
    load: () => import("./Messages"),
    nav: { label: "Messages", icon: IconInbox, group: "Patients", order: 20 },
  },
  {
    scope: "global",
    path: "webhooks",
    admin: true,
    load: () => import("./Webhooks"),
    nav: { label: "Webhooks", icon: IconWebhook, group: "Patients", order: 30 },
  },
  {
    scope: "project",
    path: "timeline",
    roles,
    load: () => import("./Timeline"),
    nav: { label: "Timeline", icon: IconTimeline, group: "Patients", order: 10 },
  },
  {
    scope: "project",
    path: "indicators",
    roles,
    load: () => import("./indicators/Indicators"),
    nav: { label: "Indicators", icon: IconChartDots, group: "Patients", order: 20 },
  },
];

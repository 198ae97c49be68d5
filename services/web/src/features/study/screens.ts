import {
  IconBulb,
  IconChartBar,
  IconGavel,
  IconGitCompare,
  IconListCheck,
  IconPackage,
  IconTarget,
  IconUsersGroup,
} from "@tabler/icons-react";
import type { Screen } from "@/app/feature";
import type { Role } from "@/app/project";

const judges: Role[] = ["manager", "adjudicator"];
const observers: Role[] = [...judges, "viewer"];
const annotators: Role[] = [...judges, "annotator"];

const listed: Omit<Screen, "scope">[] = [
  {
    path: "queue",
    load: () => import("./rounds/Queue"),
    roles: annotators,
    nav: { label: "My queue", icon: IconListCheck, group: "Annotate", order: 60 },
  },
  {
    path: "differences",
    load: () => import("./Differences"),
    roles: annotators,
    nav: { label: "My differences", icon: IconGitCompare, group: "Annotate", order: 70 },
  },
  {
    path: "rounds",
    load: () => import("./rounds/Rounds"),
    roles: observers,
    nav: { label: "Rounds", icon: IconUsersGroup, group: "Review", order: 10 },
  },
  { path: "rounds/:round", load: () => import("./rounds/Round"), roles: observers },
  {
    path: "agreement",
    load: () => import("./agreement/Dashboard"),
    roles: observers,
    nav: { label: "Agreement", icon: IconChartBar, group: "Review", order: 20 },
  },
  {
    path: "adjudication",
    load: () => import("./adjudication/Cases"),
    roles: judges,
    nav: { label: "Adjudication", icon: IconGavel, group: "Review", order: 30 },
  },
  {
    path: "adjudication/:document",
    load: () => import("./adjudication/Bench"),
    roles: judges,
    bare: true,
  },
  {
    path: "releases",
    load: () => import("./Releases"),
    roles: observers,
    nav: { label: "Releases", icon: IconPackage, group: "Review", order: 40 },
  },
  { path: "releases/:release", load: () => import("./Datasheet"), roles: observers },
  {
    path: "evaluation",
    load: () => import("./Evaluation"),
    roles: observers,
    nav: { label: "Evaluation", icon: IconTarget, group: "Automate", order: 60 },
  },
  {
    path: "discovery",
    load: () => import("./Discovery"),
    roles: ["manager"],
    nav: { label: "Discovery", icon: IconBulb, group: "Automate", order: 70 },
  },
];

export const screens: Screen[] = listed.map((screen) => ({ ...screen, scope: "project" }));

import { useProject } from "@/app/project";

/** What every part of the model page needs to know of its project. */
export function useModelProject() {
  const { name, role } = useProject();
  return {
    project: name,
    params: { path: { project: name } },
    manager: role === "manager",
    reviewer: role === "manager" || role === "adjudicator",
  };
}

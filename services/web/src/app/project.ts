import { useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { useParams } from "react-router";
import { $api, api, body, type Documents } from "@/api/client";

export type Project = Documents["Project"];
export type Role = Project["role"];
export type Schema = Documents["Version"]["definition"];

export const ProjectContext = createContext<Project | undefined>(undefined);

export const useOptionalProject = () => use(ProjectContext);

/** The project in the address. Only for a project's screens. */
export const useProject = () => use(ProjectContext)!;

export function projectPath(project: string, ...rest: string[]): string {
  return ["/projects", encodeURIComponent(project), ...rest].join("/");
}

export function workspacePath(
  project: string,
  id: string,
  at: { layer?: string; entity?: string } = {},
) {
  const query = new URLSearchParams(Object.entries(at).filter(([, value]) => value)).toString();
  return projectPath(project, "documents", id) + (query && `?${query}`);
}

export function useProjectQuery() {
  const { project = "" } = useParams();
  return $api.useQuery("get", "/v1/projects/{project}", { params: { path: { project } } });
}

export function useProjects() {
  return useQuery({
    queryKey: ["get", "/v1/projects", "all"],
    queryFn: async () => (await body(api.GET("/v1/projects"))).items,
  });
}

function useCurrent<T>(select: (version: Documents["Version"]) => T) {
  const { project = "" } = useParams();
  return $api.useQuery(
    "get",
    "/v1/projects/{project}/versions/current",
    { params: { path: { project } } },
    { select, enabled: !!project, staleTime: 30_000 },
  );
}

/** The current schema and guidelines. After changing either, `refresh("/versions")`. */
export const useVersion = () => useCurrent((version) => version);
export const useSchema = () => useCurrent((version) => version.definition);

/** A round's version, or with none the current one. */
export function useVersionAt(version?: number | null) {
  const { project = "" } = useParams();
  const current = useVersion();
  const older = !!version && !!current.data && version !== current.data.version;
  const tied = $api.useQuery(
    "get",
    "/v1/projects/{project}/versions/{version}",
    { params: { path: { project, version: version ?? 0 } } },
    { enabled: older, staleTime: 30_000 },
  );
  return older ? tied : current;
}

import { useInfiniteQuery } from "@tanstack/react-query";
import { useSearchParams } from "react-router";
import { $api, request } from "@/api/client";
import { hasStatus } from "@/api/errors";
import { projectPath, useProject } from "@/app/project";

export type Query = Record<string, string | number | null | undefined>;

export function queryString(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value);
  return given.length ? `?${new URLSearchParams(given as string[][])}` : "";
}

/** An address of the API, below the project's. */
export function useAddress() {
  const { name } = useProject();
  return (path: string, query: Query = {}) => `/v1${projectPath(name, path)}${queryString(query)}`;
}

/** A large project is scored by a worker, and answers "not ready" meanwhile. */
export const PATIENT = {
  retry: (failures: number, error: unknown) => failures < 30 && hasStatus(error, 0, 503),
  retryDelay: 1000,
};

export function usePages<P extends { items: unknown[]; next: string | null }>(
  path: string,
  query: Query = {},
) {
  const address = useAddress();
  return useInfiniteQuery({
    queryKey: ["pages", address(path, query)],
    queryFn: ({ pageParam }) => request<P>("GET", address(path, { ...query, cursor: pageParam })),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    select: ({ pages }): P => ({ ...pages[0], items: pages.flatMap((page) => page.items) }),
    ...PATIENT,
  });
}

export function useRounds() {
  const params = { path: { project: useProject().name } };
  return $api.useQuery("get", "/v1/projects/{project}/rounds", { params });
}

/** A choice kept in the address, so that a view can be linked to. */
export function useChoice<T extends string = string>(name: string) {
  const [search, setSearch] = useSearchParams();
  function choose(value: string | null) {
    const next = new URLSearchParams(search);
    if (value) next.set(name, value);
    else next.delete(name);
    setSearch(next, { replace: true });
  }
  return [(search.get(name) ?? undefined) as T | undefined, choose] as const;
}

export const casePath = (project: string, document: string, round?: string | null) =>
  projectPath(project, "adjudication", document) + queryString({ round });

export const roundPath = (project: string, round: string) =>
  projectPath(project, "rounds", encodeURIComponent(round));

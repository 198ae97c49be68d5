import { useDebouncedCallback, useLocalStorage } from "@mantine/hooks";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useLayoutEffect } from "react";
import { useNavigate, useSearchParams } from "react-router";
import { useStore } from "zustand";
import { $api, api, BACKGROUND, body, type Documents } from "@/api/client";
import { notifyDone, notifyError, queries } from "@/api/queries";
import { projectPath, useProject, workspacePath } from "@/app/project";
import { useUser } from "@/app/session";
import type { Desk } from "./model/desk";
import type { Draft } from "./model/draft";
import { openDraft } from "./model/drafts";
import { fromGraph } from "./model/items";
import type { Address } from "./model/outbox";

export interface Opened {
  document: Documents["Document"];
  draft: Draft;
}

export function opening(address: Address, user: string) {
  return queryOptions({
    queryKey: ["workspace", address],
    queryFn: async (): Promise<Opened> => {
      const [document, draft] = await Promise.all([
        body(api.GET("/v1/projects/{project}/documents/{document}", { params: { path: address } })),
        openDraft(address, user),
      ]);
      return { document, draft };
    },
    // The text never changes, and the draft keeps itself up to date.
    staleTime: "static",
    structuralSharing: false,
    gcTime: 10_000,
  });
}

function suggesting(address: Address) {
  return queryOptions({
    queryKey: ["suggestions", address],
    queryFn: () =>
      body(
        api.GET("/v1/projects/{project}/documents/{id}/suggestions", {
          params: { path: { ...address, id: address.document } },
        }),
      ),
    structuralSharing: false,
    gcTime: 10_000,
  });
}

export type Suggestions = ReturnType<typeof useSuggestions>;

const useHidden = () =>
  useLocalStorage({ key: "hide-suggestions", defaultValue: false, getInitialValueInEffect: false });

/** Keeps the desk's suggestions current, as the person's feedback and new models change them. */
export function useSuggestions(desk: Desk, document: Documents["Document"]) {
  const { address } = desk.draft;
  const [hidden, setHidden] = useHidden();
  const finished = useStore(desk.draft.store, ({ status }) => status === "finished");
  const allowed = desk.editable && document.suggestions && !finished;
  const enabled = allowed && !hidden;
  const { data, error, isFetching, refetch } = useQuery({ ...suggesting(address), enabled });
  const model = $api.useQuery(
    "get",
    "/v1/projects/{project}/model",
    { params: { path: { project: address.project } }, headers: BACKGROUND },
    {
      enabled,
      retry: false,
      refetchInterval: ({ state }) => (state.data?.state === "training" ? 2000 : 5000),
    },
  );

  useLayoutEffect(() => {
    if (data) desk.offer(enabled ? fromGraph(data) : new Map(), data.model_version);
  }, [desk, data, enabled]);

  // An answer that is under way knows nothing of what happened since it was asked for.
  const again = useDebouncedCallback((): void => {
    if (enabled) void (isFetching ? again() : refetch());
  }, 400);
  useEffect(() => {
    desk.feedback.onHeard = again;
    // Suggested labels follow from the entities that are saved.
    const unwatch = desk.draft.store.subscribe(
      (now, before) => before.unsaved && !now.unsaved && again(),
    );
    return () => {
      desk.feedback.onHeard = undefined;
      unwatch();
    };
  }, [desk, again]);

  // Each answer to the poll is a chance to catch up with a new model, or to recover.
  const { dataUpdatedAt, data: status } = model;
  const older =
    !!status?.number &&
    data?.state !== "off" &&
    !data?.model_version?.startsWith(`${status.number}.`);
  const behind = !isFetching && (!!error || older);
  const catchUp = useEffectEvent(() => behind && again());
  useEffect(() => void (dataUpdatedAt && catchUp()), [dataUpdatedAt]);

  const known =
    data?.state === "untrained" && status?.state === "training" ? "training" : data?.state;
  const failed = error ?? model.error;
  const state = !allowed
    ? "off"
    : hidden
      ? "hidden"
      : failed && !data
        ? "failed"
        : (known ?? "loading");
  return { state, toggle: () => setHidden(!hidden) } as const;
}

async function neighbour({ project, document, owner }: Address, user: string, forwards: boolean) {
  const search = async (filter: Documents["Search"]) => {
    const path = { project };
    const { items } = await body(
      api.POST("/v1/projects/{project}/search", {
        params: { path },
        body: { ...filter, limit: 2 },
      }),
    );
    return items.find(({ id }) => id !== document)?.id;
  };
  if (!forwards) return (await search({ before: document })) ?? null;
  if (owner !== user) return (await search({ after: document })) ?? null;
  // Assigned work comes first. Without any, it is the next that this person has not finished.
  const assigned = await search({ queue: user });
  if (assigned) return (await search({ queue: user, after: document })) ?? assigned;
  return (
    (await search({ unfinished_by: user, after: document })) ??
    (await search({ unfinished_by: user })) ??
    null
  );
}

export type Queue = ReturnType<typeof useQueue>;

/** The documents before and after this one. The next is read ahead, so that it shows at once. */
export function useQueue(desk: Desk) {
  const { address } = desk.draft;
  const { name } = useProject();
  const { username } = useUser();
  const navigate = useNavigate();
  const [hidden] = useHidden();
  const layer = useSearchParams()[0].get("layer") ?? undefined;
  const finding = queryOptions({
    queryKey: ["next", address],
    queryFn: () => neighbour(address, username, true),
    gcTime: 0,
  });
  const next = useQuery(finding).data;
  const ahead = { ...address, document: next ?? "" };
  const opened = useQuery({ ...opening(ahead, username), enabled: !!next }).data;
  useQuery({
    ...suggesting(ahead),
    enabled: !!opened?.document.suggestions && desk.editable && !hidden,
  });

  const open = (id: string | null) =>
    id && navigate(workspacePath(name, id, { layer }), { flushSync: true });
  const last = () => {
    if (desk.draft.state.status !== "finished" || !desk.editable)
      return desk.set({ notice: "There is no next document." });
    notifyDone("That was your last document.");
    return navigate(projectPath(name, "documents"));
  };
  return {
    next: () =>
      void queries.ensureQueryData(finding).then((id) => (id ? open(id) : last()), notifyError),
    informative: () =>
      void body(
        api.GET("/v1/projects/{project}/next-document", { params: { path: address } }),
      ).then(({ items }) => {
        const id = items.find(({ id }) => id !== address.document)?.id;
        return id ? open(id) : desk.set({ notice: "No other document is waiting." });
      }, notifyError),
    previous: () =>
      void neighbour(address, username, false).then(
        (id) => (id ? open(id) : desk.set({ notice: "This is the first document." })),
        notifyError,
      ),
  };
}

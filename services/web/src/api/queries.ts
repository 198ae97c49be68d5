import { notifications } from "@mantine/notifications";
import { MutationCache, type Query, QueryClient } from "@tanstack/react-query";
import { describe, isPassing } from "./errors";

export function notifyError(error: unknown): void {
  const { title, detail } = describe(error);
  notifications.show({ color: "red", title, message: detail, autoClose: 10_000 });
}

export function notifyDone(message: string): void {
  notifications.show({ color: "teal", message });
}

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < 2 && isPassing(error),
      // Each read of patient text is audited, so none happens unasked.
      refetchOnWindowFocus: false,
      networkMode: "always",
    },
    mutations: { networkMode: "always" },
  },
  mutationCache: new MutationCache({
    onError(error, _variables, _result, mutation) {
      if (!mutation.meta?.inline && !mutation.options.onError) notifyError(error);
    },
  }),
});

/** Fetch again whatever `$api` read from a path that holds `part`; with none, everything. */
export async function refresh(part = ""): Promise<void> {
  const predicate = ({ queryKey }: Query) => queryKey.some((key) => String(key).includes(part));
  // A first read that is still under way would otherwise be taken for the fresh one.
  await queries.cancelQueries({ predicate });
  await queries.invalidateQueries({ predicate });
}

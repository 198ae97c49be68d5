import { $api } from "@/api/client";
import { type Project, useProject } from "@/app/project";

/** The `params` of a call below the open project. */
export const useHere = () => ({ path: { project: useProject().name } });

export const useFormats = () =>
  $api.useQuery("get", "/v1/formats", {}, { staleTime: Infinity }).data?.items ?? [];

export const owners = ({ members, systems }: Project) => [
  "gold",
  ...members.map(({ user }) => user),
  ...systems,
];

export const namesOf = (items: { name: string }[] = []) => items.map(({ name }) => name);

/** A select's options from labels by value. */
export const options = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

/** A select's options after one that stands for no choice. */
export const orElse = (label: string, values: (string | { value: string; label: string })[]) => [
  { value: "", label },
  ...values,
];

/** A form's values less the empty ones, which the API would refuse or take literally. */
export const filled = <T extends object>(values: T) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== "")) as Partial<T>;

export const STATUSES = {
  untouched: "Untouched",
  open: "In progress",
  finished: "Finished",
  gold: "Gold",
};

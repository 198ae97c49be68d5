import { useJob } from "@/components";

/** A job's result once it is done, with the type that starting it promised. */
export function useResult<T>(started?: { id: string; service: string; result: T | null }) {
  return (useJob(started).data?.result ?? undefined) as T | undefined;
}

import createClient from "openapi-fetch";
import createHooks from "openapi-react-query";
import { ApiError } from "./errors";
import type * as agreement from "./generated/agreement";
import type * as documents from "./generated/documents";
import type * as ehr from "./generated/ehr";
import type * as gateway from "./generated/gateway";
import type * as ontology from "./generated/ontology";
import type * as suggest from "./generated/suggest";

export type Agreement = agreement.components["schemas"];
export type Documents = documents.components["schemas"];
export type Ehr = ehr.components["schemas"];
export type Gateway = gateway.components["schemas"];
export type Ontology = ontology.components["schemas"];
export type Suggest = suggest.components["schemas"];

type Paths = agreement.paths &
  documents.paths &
  ehr.paths &
  gateway.paths &
  ontology.paths &
  suggest.paths;

/** Fires "expired" whenever the server no longer knows who is calling. */
export const signIn = new EventTarget();

/** `fetch` that throws an `ApiError` for anything but success. */
export async function send(input: Request | string, init?: RequestInit): Promise<Response> {
  // Patient text must not outlive the sign-in in the browser's cache.
  const request = new Request(input, { ...init, cache: "no-store" });
  request.headers.set("X-Goldnote-CSRF", "1");
  const response = await fetch(request).catch((error: unknown) => {
    throw request.signal.aborted ? error : ApiError.unreachable();
  });
  if (response.ok) return response;
  if (response.status === 401 && !request.url.endsWith("/v1/session")) {
    signIn.dispatchEvent(new Event("expired"));
  }
  throw await ApiError.from(response);
}

export const api = createClient<Paths>({ fetch: send });
export const $api = createHooks(api);

/** The body of a call's answer: `await body(api.GET(…))`. */
export async function body<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

/** Every item of a paged list: `everyPage((params) => api.GET(…, { params }))`. */
export async function everyPage<T>(
  read: (params: {
    query: { cursor?: string };
  }) => Promise<{ data?: { items: T[]; next?: string | null } }>,
): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await body(read({ query: { cursor } }));
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return items;
}

/** For an address that is only known at run time. */
export async function request<T>(method: string, url: string, json?: unknown): Promise<T> {
  const content = { body: JSON.stringify(json), headers: { "Content-Type": "application/json" } };
  const response = await send(url, { method, ...(json === undefined ? {} : content) });
  return (response.status === 204 ? undefined : await response.json()) as T;
}

/** Headers for a poll, which must not keep an idle person signed in. */
export const BACKGROUND = { "X-Goldnote-Background": "1" };

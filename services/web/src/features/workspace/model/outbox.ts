import { signIn } from "@/api/client";
import { hasStatus, isPassing } from "@/api/errors";
import { signingOut } from "@/app/session";
import type { Item } from "./items";

export interface Address {
  project: string;
  document: string;
  owner: string;
}

/** An edit that the server has not yet acknowledged. */
export interface Pending {
  id: string;
  change: [string, Item | null][];
  /** The signature of each value that it replaced. */
  before: string[];
  seconds: number;
  finish?: boolean;
}

export interface Stored {
  user: string;
  address: Address;
  pending: Pending[];
}

const PREFIX = "unsaved/";
export const keyOf = ({ project, document, owner }: Address) =>
  `${PREFIX}${project}/${document}/${owner}`;

// A save that is still under way must not write again between signing out and the page's end.
let signedOut = false;
signingOut.addEventListener("left", () => (signedOut = true));

/** Unsaved edits outlast a reload or a crash. They hold offsets, and none of the document's text. */
export function store(entry: Stored): void {
  sessionStorage.removeItem(keyOf(entry.address));
  if (signedOut || !entry.pending.length) return;
  try {
    sessionStorage.setItem(
      keyOf(entry.address),
      JSON.stringify(entry, (_, value) =>
        value?.kind === "entity" ? { ...value, text: undefined } : value,
      ),
    );
  } catch {
    // Storage is full. The edits are still in memory, and leaving the page asks first.
  }
}

export function stored(user: string): Stored[] {
  return Object.keys(sessionStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(sessionStorage[key]) as Stored)
    .filter((entry) => entry.user === user);
}

export const worthRetrying = (error: unknown) => isPassing(error) || hasStatus(error, 401);

/** Waits longer after each failure, but no longer than until the network or the sign-in is back. */
export function backOff(failures: number): Promise<void> {
  return new Promise((resolve) => {
    const done = new AbortController();
    const wake = () => resolve(done.abort());
    addEventListener("online", wake, { signal: done.signal });
    signIn.addEventListener("resumed", wake, { signal: done.signal });
    setTimeout(wake, Math.min(250 * 2 ** failures, 8000));
  });
}

import { createContext, use } from "react";
import { api, type Gateway } from "@/api/client";
import { hasStatus } from "@/api/errors";

export type User = Gateway["Session"];

export const UserContext = createContext<User | undefined>(undefined);
export const useUser = () => use(UserContext)!;

/** Listeners may cancel "leaving" to keep the person signed in. */
export const signingOut = new EventTarget();

const tabs = new BroadcastChannel("sign-out");
tabs.onmessage = forget;

/** A new page drops every text held in memory, and storage holds only unsaved edits. */
function forget() {
  signingOut.dispatchEvent(new Event("left"));
  sessionStorage.clear();
  document.body.replaceChildren();
  location.replace("/");
}

export async function signOut() {
  if (!signingOut.dispatchEvent(new Event("leaving", { cancelable: true }))) return;
  await api.DELETE("/v1/session").catch((error: unknown) => {
    if (!hasStatus(error, 401)) throw error;
  });
  tabs.postMessage(null);
  forget();
}

/** Single sign-on comes back to the front page, so the page that it left is kept for it. */
export const rememberPlace = () => sessionStorage.setItem("place", location.href);

export function returnToPlace(): void {
  const place = sessionStorage.getItem("place");
  sessionStorage.removeItem("place");
  if (place && location.pathname === "/") history.replaceState(null, "", place);
}

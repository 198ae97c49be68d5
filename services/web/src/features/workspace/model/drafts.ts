import { createStore } from "zustand";
import { api, body } from "@/api/client";
import { signingOut } from "@/app/session";
import { Draft, LAYER } from "./draft";
import { type Address, keyOf, stored } from "./outbox";

/** Drafts with unsaved edits. They go on saving after the person has moved to another page. */
export const unsaved = createStore<Record<string, Draft>>(() => ({}));

function track(draft: Draft): void {
  const all = { ...unsaved.getState(), [keyOf(draft.address)]: draft };
  if (!draft.state.unsaved) delete all[keyOf(draft.address)];
  unsaved.setState(all, true);
}

export async function openDraft(address: Address, user: string): Promise<Draft> {
  const key = keyOf(address);
  if (unsaved.getState()[key]) return unsaved.getState()[key];
  const layer = await body(api.GET(LAYER, { params: { path: address } }));
  if (unsaved.getState()[key]) return unsaved.getState()[key];
  const left = stored(user).find((entry) => keyOf(entry.address) === key);
  const draft = new Draft(address, user, layer, left?.pending ?? []);
  draft.store.subscribe(() => track(draft));
  track(draft);
  return draft;
}

/** Saves what a reload interrupted. A layer that cannot be read now keeps its edits for later. */
export function resumeDrafts(user: string): Promise<unknown> {
  return Promise.allSettled(stored(user).map(({ address }) => openDraft(address, user)));
}

const atRisk = () => Object.keys(unsaved.getState()).length > 0;

addEventListener("beforeunload", (event) => atRisk() && event.preventDefault());
signingOut.addEventListener("left", () => unsaved.setState({}, true));
signingOut.addEventListener("leaving", (event) => {
  if (atRisk() && !confirm("Some edits are not saved yet. Sign out and lose them?"))
    event.preventDefault();
});

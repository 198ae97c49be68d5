import { createStore } from "zustand";
import { api, body, type Documents } from "@/api/client";
import { hasStatus } from "@/api/errors";
import {
  apply,
  cascade,
  type Change,
  dangling,
  fromGraph,
  type Item,
  type Items,
  newId,
  signature,
  toEdit,
} from "./items";
import { type Address, backOff, type Pending, store, worthRetrying } from "./outbox";

export const LAYER = "/v1/projects/{project}/documents/{document}/layers/{owner}";
/** A longer pause is a break, and not time spent on the document. */
const PAUSE_SECONDS = 120;

export interface Clash {
  id: string;
  mine?: Item;
  theirs?: Item;
}

interface State {
  items: Items;
  status: Documents["Layer"]["status"];
  unsaved: number;
  /** Saving failed, and is being tried again. */
  retrying: boolean;
  /** Saving waits for the person while there is either of these. */
  clashes: Clash[];
  refusal?: unknown;
}

/** A layer being edited. Changes show at once, and reach the server in order, each exactly once. */
export class Draft {
  readonly store = createStore<State>(() => ({
    items: new Map(),
    status: "untouched",
    unsaved: 0,
    retrying: false,
    clashes: [],
  }));
  private saved: Items = new Map();
  private revision = 0;
  private stale = false;
  private sending?: Promise<void>;
  private touched = Date.now();
  private read = 0;

  constructor(
    readonly address: Address,
    private readonly user: string,
    layer: Documents["Layer"],
    private pending: Pending[],
  ) {
    this.rebase(layer);
    void this.send();
  }

  get state(): State {
    return this.store.getState();
  }

  edit(change: Change, finish = false): void {
    const { items } = this.state;
    const seconds = Math.min((Date.now() - this.touched) / 1000, PAUSE_SECONDS);
    this.touched = Date.now();
    const before = [...change.keys()].map((id) => signature(items.get(id)));
    this.pending.push({ id: newId(), change: [...change], before, seconds, finish });
    this.update({
      items: change.size ? apply(items, change) : items,
      status: finish ? "finished" : "open",
    });
    void this.send();
  }

  /** The person is looking at it again: restart the clock, and take in what others saved. */
  attend(): void {
    this.touched = Date.now();
    if (Date.now() - this.read > 2000) void this.reload();
  }

  reload(): Promise<void> {
    this.stale = true;
    return this.send();
  }

  /** Ends a conflict. What did not clash is saved either way. */
  resolve(keep: "mine" | "theirs"): void {
    const change = new Map(this.pending.flatMap((edit) => edit.change));
    for (const { id, mine } of this.state.clashes) {
      if (keep === "mine") change.set(id, mine ?? null);
      else change.delete(id);
    }
    const finish = this.pending.at(-1)?.finish;
    const whole = cascade(this.saved, change);
    this.pending = [];
    this.update({ items: this.saved, clashes: [] });
    if (whole.size || finish) this.edit(whole, finish);
  }

  /** After a refusal: send the edit again, or give it up. */
  proceed(discard: boolean): void {
    if (discard) this.pending.shift();
    this.update({ refusal: undefined });
    void this.reload();
  }

  private get due(): boolean {
    const { clashes, refusal } = this.state;
    return (this.stale || this.pending.length > 0) && !clashes.length && !refusal;
  }

  private send(): Promise<void> {
    if (this.due) this.sending ??= this.drain();
    return this.sending ?? Promise.resolve();
  }

  private async drain(): Promise<void> {
    for (let failures = 0; this.due;) {
      try {
        await (this.stale ? this.fetch() : this.save(this.pending[0]));
        failures = 0;
        this.update({ retrying: false });
      } catch (error) {
        if (!this.pending.length) break;
        this.update(worthRetrying(error) ? { retrying: true } : { refusal: error });
        if (worthRetrying(error)) await backOff(failures++);
      }
    }
    this.sending = undefined;
  }

  private async fetch(): Promise<void> {
    this.rebase(await body(api.GET(LAYER, { params: { path: this.address } })));
  }

  private async save({ id, change, seconds, finish }: Pending): Promise<void> {
    const { revision } = this;
    const edit = { id, revision, seconds, finish, ...toEdit(new Map(change)) };
    try {
      const saved = await body(api.PATCH(LAYER, { params: { path: this.address }, body: edit }));
      this.pending.shift();
      // Taking the new revision unread would let the next edit overwrite what came between.
      if (saved.merged || saved.revision !== revision + 1) this.stale = true;
      else this.revision = saved.revision;
    } catch (error) {
      if (!hasStatus(error, 409, 422)) throw error;
      await this.fetch();
      if (this.revision === revision) throw error;
    }
  }

  /** Lays the unsaved edits over the server's layer, and finds where someone else got there first. */
  private rebase(layer: Documents["Layer"]): void {
    const shown = this.state.items;
    this.saved = fromGraph(layer);
    const change = new Map(this.pending.flatMap((edit) => edit.change));
    const known = new Set(
      this.pending.flatMap(({ change, before }) =>
        change.flatMap(([id, item], i) => [id + before[i], id + signature(item)]),
      ),
    );
    const merged = apply(this.saved, change);
    const lostEnds = dangling(merged)
      .filter(({ id }) => change.has(id))
      .flatMap(({ source, target }) => [source, target].filter((id) => !merged.has(id)));
    const changed = [...change.keys()].filter(
      (id) => !known.has(id + signature(this.saved.get(id))),
    );
    const clashes = [...new Set([...changed, ...lostEnds])].map((id) => ({
      id,
      mine: change.has(id) ? merged.get(id) : shown.get(id),
      theirs: this.saved.get(id),
    }));
    [this.revision, this.stale, this.read] = [layer.revision, false, Date.now()];
    const last = this.pending.at(-1);
    this.update({
      items: apply(merged, cascade(merged, new Map())),
      status: last ? (last.finish ? "finished" : "open") : layer.status,
      clashes,
    });
  }

  private update(state: Partial<State>): void {
    store({ user: this.user, address: this.address, pending: this.pending });
    this.store.setState({ ...state, unsaved: this.pending.length });
  }
}

import { createContext, use } from "react";
import { createStore, useStore } from "zustand";
import type { Passage, Span } from "@/lib/passage";
import { type Board, lay, place } from "./board";
import type { Draft } from "./draft";
import { Feedback } from "./feedback";
import {
  cascade,
  type Change,
  type Concept,
  type Item,
  type Items,
  signature,
  spansOf,
} from "./items";
import type { Rules } from "./rules";

export type Dialog = "shortcuts" | "history" | "confident" | "find" | "finish" | "relation";

/** What the person is pointing at. */
export interface Focus {
  active?: string;
  /** From the word or character where it began to the one where it ends. */
  selection?: { anchor: Span; head: Span };
  /** Earlier parts of a discontinuous selection. */
  held?: Span[];
  /** The entity that the selection will become a part of. */
  growing?: string;
  /** A concept chosen for the selection, before its type. */
  concept?: Concept;
  /** A relation being drawn from `active`: the entities that it may end on, and the one in view. */
  linking?: { targets: string[]; target?: string };
}

interface Step {
  change: Change;
  inverse: Change;
  rejects: Item[];
  /** What the person had drawn, and in this step moved, retyped or deleted. */
  abandons: Item[];
}

interface State {
  board: Board;
  focus: Focus;
  exact: boolean;
  arcs: boolean;
  dialog?: Dialog;
  /** What just happened, for the status line and for screen readers. */
  notice: string;
  done: Step[];
  undone: Step[];
}

/** One person's work on one layer: what is on screen, where they are, and what they can undo. */
export class Desk {
  readonly store;
  readonly feedback: Feedback;
  /** Where the keyboard goes on from when nothing is chosen. */
  cursor = 0;
  private suggestions: Items = new Map();
  /** Every suggestion offered here, since a verdict quotes it after the model has dropped it. */
  readonly offered = new Map<string, Item>();
  private readonly rejected = new Set<string>();
  private readonly abandoned = new Set<Item>();

  constructor(
    readonly draft: Draft,
    readonly passage: Passage,
    public rules: Rules,
    readonly editable: boolean,
  ) {
    this.feedback = new Feedback(draft.address, passage);
    this.store = createStore<State>(() => ({
      board: this.lay(),
      focus: {},
      exact: false,
      arcs: true,
      notice: "",
      done: [],
      undone: [],
    }));
  }

  get state(): State {
    return this.store.getState();
  }

  get active(): Item | undefined {
    return this.state.board.items.get(this.state.focus.active ?? "");
  }

  set(state: Partial<State>): void {
    this.store.setState(state);
  }

  look(focus: Focus, notice = ""): void {
    const spans = focus.selection
      ? [focus.selection.head]
      : spansOf(this.state.board.items.get(focus.active ?? ""));
    this.cursor = spans[0]?.[0] ?? this.cursor;
    this.set({ focus, notice });
  }

  /** Follows the draft until the function returned is called. */
  watch(): () => void {
    return this.draft.store.subscribe((now, before) => now.items !== before.items && this.redraw());
  }

  follow(rules: Rules): void {
    if (rules === this.rules) return;
    this.rules = rules;
    this.redraw();
  }

  private redraw(): void {
    this.set({ board: this.lay() });
  }

  /** The suggestion in hand stays as it is, so that a key never lands on something unseen. */
  offer(suggestions: Map<string, Item>, version?: string | null): void {
    const held = this.suggestions.get(this.state.focus.active ?? "");
    if (held && suggestions.size) suggestions.set(held.id, held);
    for (const [id, item] of suggestions) {
      // One that is as it was keeps its identity, so that its line is not laid out again.
      const known = this.suggestions.get(id);
      if (known && JSON.stringify(known) === JSON.stringify(item)) suggestions.set(id, known);
      if (!this.draft.state.items.has(id) || !this.offered.has(id)) this.offered.set(id, item);
    }
    this.suggestions = suggestions;
    this.feedback.version = version;
    this.redraw();
  }

  /** One step that can be undone: a change to the layer, and suggestions turned down. */
  commit(wanted: Change, rejects: Item[] = []): void {
    const { items } = this.draft.state;
    const change = new Map(
      [...cascade(items, wanted)].filter(
        ([id, item]) => signature(item) !== signature(items.get(id)),
      ),
    );
    if (!this.editable || !(change.size || rejects.length)) return;
    const inverse = new Map([...change.keys()].map((id) => [id, items.get(id) ?? null]));
    const abandons = [...change].flatMap(([id, after]) => {
      const before = items.get(id);
      if (!before || rejects.length || this.offered.has(id) || !spansOf(before).length) return [];
      return after && place(after) === place(before) ? [] : before;
    });
    const step = { change, inverse, rejects, abandons };
    this.perform(change, step, true);
    this.set({ done: [...this.state.done, step], undone: [] });
  }

  /** Undoes the last step, or redoes it. */
  travel(back: boolean): void {
    const [from, to] = back ? (["done", "undone"] as const) : (["undone", "done"] as const);
    const step = this.state[from].at(-1);
    if (!step) return;
    const { items } = this.draft.state;
    const [expected, change] = back ? [step.change, step.inverse] : [step.inverse, step.change];
    this.set({ [from]: this.state[from].slice(0, -1) });
    if ([...expected].some(([id, item]) => signature(item) !== signature(items.get(id)))) {
      return this.set({
        notice: "That was changed elsewhere since, so it stays. See the history.",
      });
    }
    this.perform(cascade(items, change), step, !back);
    this.set({ [to]: [...this.state[to], step] });
    const active = [...change.keys(), ...step.rejects.map(({ id }) => id)].find((id) =>
      this.state.board.items.has(id),
    );
    this.look({ active }, back ? "Undone." : "Redone.");
  }

  private perform(change: Change, { rejects, abandons }: Step, rejecting: boolean): void {
    for (const item of abandons) this.abandoned[rejecting ? "add" : "delete"](item);
    for (const [id, item] of change) this.report(this.draft.state.items.get(id), item);
    for (const item of rejects) {
      this.rejected[rejecting ? "add" : "delete"](item.id);
      this.feedback.tell(rejecting ? "reject" : "undo", item);
    }
    if (!rejecting) {
      const back = [...rejects.map(({ id }) => id), ...change.keys()].flatMap(
        (id) => this.offered.get(id) ?? [],
      );
      this.suggestions = new Map([
        ...this.suggestions,
        ...back.map((item) => [item.id, item] as const),
      ]);
    }
    if (change.size) this.draft.edit(change);
    else this.redraw();
  }

  private report(before: Item | undefined, after: Item | null): void {
    const suggestion = this.offered.get((after ?? before)!.id);
    if (suggestion && !after) this.feedback.tell("undo", suggestion);
    else if (suggestion && after) {
      const edited =
        after.kind === "entity" && signature(after) !== signature(suggestion) ? after : undefined;
      this.feedback.tell(edited ? "edit" : "accept", suggestion, edited);
    } else {
      if (before?.kind === "entity") this.feedback.tell("undo", before);
      if (after?.kind === "entity") this.feedback.tell("draw", after);
    }
  }

  private lay(): Board {
    return lay(
      this.draft.state.items,
      this.suggestions,
      this.rejected,
      [...this.abandoned],
      this.rules,
    );
  }
}

export const DeskContext = createContext<Desk | undefined>(undefined);
export const useDesk = () => use(DeskContext)!;

export function useDeskState<T>(select: (state: State) => T): T {
  return useStore(useDesk().store, select);
}

export function useDraftState<T>(select: (state: Draft["state"]) => T): T {
  return useStore(useDesk().draft.store, select);
}

export const useActive = () =>
  useDeskState(({ board, focus }) => board.items.get(focus.active ?? ""));

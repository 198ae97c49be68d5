/** What is drawn over a text. */
import type { Span } from "@/lib/passage";

export interface Shown {
  id: string;
  type: string;
  /** Drawn in place of the type's name. */
  label?: string;
  /** Drawn dashed. */
  suggested?: boolean;
  flagged?: boolean;
  note?: string | null;
}
export type ShownEntity = Shown & { spans: number[][] };
export type ShownRelation = Shown & { source: string; target: string; symmetric?: boolean };
export type ShownSection = Omit<Shown, "id"> & { id?: string; span: number[] };

export interface ShownGraph {
  entities?: readonly ShownEntity[];
  relations?: readonly ShownRelation[];
  sections?: readonly ShownSection[];
  /** If there are sections of these types, the text outside them is dimmed. */
  confined?: readonly string[];
}

/** Something drawn above a line: it takes the room from `from` to `to` in one lane. */
export interface Placed {
  from: number;
  to: number;
  lane: number;
}
export interface Tag {
  text: string;
  left: number;
  width: number;
}
export type Mark = Placed & { entity: ShownEntity; bars: Span[]; tag: Tag; feet: number };
/** An end of an arc: on an entity's tag, or open if the arc goes on in another line. */
export type Foot = { x: number; mark?: Mark };
export type Arc = Placed & { relation: ShownRelation; source: Foot; target: Foot; tag: Tag };

export interface Row {
  /** From the row's top to its text. */
  rise: number;
  marks: Mark[];
  arcs: Arc[];
  headings: ShownSection[];
  inSection: boolean;
  dimmed: boolean;
}

export const TEXT = 24;
export const LANE = 19;

import type { Desk } from "./desk";
import { save } from "./editing";
import { type Entity, newId, ofKind, type Relation } from "./items";

/** Starts a relation from the chosen entity, and offers only the ends that the schema allows. */
export function startLink(desk: Desk): void {
  const source = desk.active;
  if (source?.kind !== "entity") return;
  const entities = ofKind(desk.state.board.order, "entity");
  const types = new Set(
    [...new Set(entities.map(({ type }) => type))].filter(
      (type) => desk.rules.between(source.type, type).length,
    ),
  );
  const allowed = entities.filter(({ id, type }) => id !== source.id && types.has(type));
  if (!allowed.length)
    return desk.set({
      notice: `The schema allows no relation from ${source.type} to any entity here.`,
    });
  const distance = ({ spans }: Entity) => Math.abs(spans[0][0] - source.spans[0][0]);
  const target = allowed.reduce((best, one) => (distance(one) < distance(best) ? one : best));
  desk.look({
    active: source.id,
    linking: { targets: allowed.map(({ id }) => id), target: target.id },
  });
}

export function aim(desk: Desk, direction: 1 | -1): void {
  const { active, linking } = desk.state.focus;
  const { targets, target } = linking!;
  const next = targets.at((targets.indexOf(target!) + direction) % targets.length);
  desk.look({ active, linking: { targets, target: next } });
}

export function linkTypes(desk: Desk): string[] {
  const target = desk.state.board.items.get(desk.state.focus.linking?.target ?? "");
  return desk.active && target ? desk.rules.between(desk.active.type, target.type) : [];
}

/** Ends the relation on an entity. If several types could join the two, it asks which. */
export function endLink(desk: Desk, target = desk.state.focus.linking?.target): void {
  const { active, linking } = desk.state.focus;
  if (!target || !linking?.targets.includes(target)) {
    return desk.look(
      { active },
      target && target !== active ? "The schema allows no relation between those two." : "",
    );
  }
  desk.look({ active, linking: { ...linking, target } });
  const types = linkTypes(desk);
  if (types.length === 1) link(desk, types[0]);
  else desk.set({ dialog: "relation" });
}

export function link(desk: Desk, type: string): void {
  const { board, focus } = desk.state;
  const [source, target] = [focus.active!, focus.linking!.target!];
  const joins = (one: Relation, from: string, to: string) =>
    one.type === type && one.source === from && one.target === to;
  const relation = ofKind(board.order, "relation").find(
    (one) =>
      joins(one, source, target) ||
      (desk.rules.relation(type)?.symmetric && joins(one, target, source)),
  ) ?? { kind: "relation", id: newId(), origin: { kind: "drawn" }, type, source, target };
  save(desk, relation);
  desk.set({ arcs: true });
  desk.look({ active: relation.id }, `Added ${type}.`);
}

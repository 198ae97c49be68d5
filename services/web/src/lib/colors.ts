/** Okabe and Ito's colour-blind-safe hues, then some of Paul Tol's. */
// prettier-ignore
export const PALETTE = [
  "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9",
  "#7a68d9", "#999933", "#b03a6e", "#44aa99", "#a6761d", "#7f8c9b",
];

export function typeColors(schema?: { entities?: { name: string; abstract?: boolean }[] }) {
  const used = (schema?.entities ?? []).filter((type) => !type.abstract);
  const places = new Map(used.map((type, index) => [type.name, index]));
  const hash = (name: string) =>
    [...name].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 9973, 0);
  return (name: string) => PALETTE[(places.get(name) ?? hash(name)) % PALETTE.length];
}

import type { Ehr } from "@/api/client";

export type Figure = Ehr["Figure"];
export type Definition = Ehr["Definition"];
export type Standing = Ehr["Procedure"]["standing"];

export interface Query {
  period: "month" | "quarter" | "year";
  date_from?: string;
  date_to?: string;
}

export function amount(value: number | null, { unit }: Definition): string {
  if (value === null) return "No figure";
  return unit === "share" ? `${(100 * value).toFixed(1)}%` : `${value.toFixed(1)} min`;
}

export const interval = ({ low, high }: Figure, of: Definition) =>
  low === null ? "" : `${amount(low, of)} to ${amount(high, of)}`;

export const rowName = (figure: Figure) =>
  [
    figure.endoscopist === "" ? "Not named" : (figure.endoscopist ?? "All"),
    figure.period === "" ? "no date" : figure.period,
  ]
    .filter(Boolean)
    .join(", ");

/** What each standing is called, since for a time "yes" means that it met the target. */
export const standings = ({ unit }: Definition): Record<Standing, string> => ({
  yes: unit === "share" ? "Yes" : "On target",
  no: unit === "share" ? "No" : "Short",
  not_stated: "Not stated",
  pending: "Pathology pending",
  doubtful: "Link in doubt",
  excluded: "Excluded",
});

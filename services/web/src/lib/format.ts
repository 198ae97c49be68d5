const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const when = (iso?: string | null) => (iso ? moment.format(new Date(iso)) : "");
export const percent = (fraction: number) => `${Math.round(fraction * 100)}%`;

/** An undefined score is never shown as 0. */
export const score = (value?: number | null, digits = 2) => value?.toFixed(digits) ?? "No score";

export const count = (number: number, one: string, many = `${one}s`) =>
  `${number.toLocaleString()} ${number === 1 ? one : many}`;

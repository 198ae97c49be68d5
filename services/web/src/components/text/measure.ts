import { useSyncExternalStore } from "react";

const FAMILY = '"Inter Variable", system-ui, sans-serif';
export const TEXT_FONT = `400 15px ${FAMILY}`;

/** Measures text as text.css draws it. With kerning off, plain letters simply add up. */
class Ruler {
  private readonly canvas = document.createElement("canvas").getContext("2d")!;
  private readonly plain: number[];
  private readonly others = new Map<string, number>();

  constructor(font: string) {
    this.canvas.font = font;
    this.canvas.fontKerning = "none";
    this.canvas.textRendering = "geometricPrecision";
    this.plain = Array.from({ length: 127 }, (_, code) => this.drawn(String.fromCharCode(code)));
  }

  width(text: string, from = 0, to = text.length): number {
    let total = 0;
    for (let at = from; at < to;) {
      if (text.charCodeAt(at) < 127) {
        total += this.plain[text.charCodeAt(at++)];
        continue;
      }
      const start = at;
      while (at < to && text.charCodeAt(at) >= 127) at++;
      // An accent takes no room after its letter, but does when measured alone.
      const run = text.slice(start, at).replace(/^\p{Mn}+/u, "");
      if (!this.others.has(run)) this.others.set(run, this.drawn(run));
      total += this.others.get(run)!;
    }
    return total;
  }

  private drawn(text: string): number {
    return this.canvas.measureText(printable(text)).width;
  }
}

/** One drawn character for each stored one, so that offsets hold. */
export const printable = (text: string) => text.replaceAll("\t", "\u2003").replace(/\p{Cc}/gu, " ");

export interface Rulers {
  text: Ruler;
  label: Ruler;
}

let rulers: Rulers | undefined;
document.fonts.addEventListener("loadingdone", () => (rulers = undefined));

function watchFonts(changed: () => void) {
  document.fonts.addEventListener("loadingdone", changed);
  return () => document.fonts.removeEventListener("loadingdone", changed);
}

export function useRulers(): Rulers {
  return useSyncExternalStore(
    watchFonts,
    () =>
      (rulers ??= {
        text: new Ruler(TEXT_FONT),
        label: new Ruler(`600 11px ${FAMILY}`),
      }),
  );
}

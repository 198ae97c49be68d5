/** Where characters fall in a line with right-to-left text, which only the browser can say. */
import type { Span } from "@/lib/passage";
import { printable, TEXT_FONT } from "./measure";

// Hebrew, Arabic and the other such scripts, and the marks that force their direction.
export const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** By its first letter, as a browser decides. Digits always run to the right. */
export function runsLeft(text: string, otherwise = false): boolean {
  const first = /\p{L}/u.exec(text)?.[0];
  return first ? RIGHT_TO_LEFT.test(first) : otherwise && !/\p{N}/u.test(text);
}

const probe = document.createElement("div");
probe.style.cssText = `position: fixed; top: 0; left: 0; height: 0; contain: strict;
  visibility: hidden; white-space: pre; font: ${TEXT_FONT}; font-kerning: none;
  font-variant-ligatures: none; text-rendering: geometricPrecision`;

/** For each part of a line, in UTF-16 units, the stretches that it takes up from left to right. */
export function stretches(text: string, leftwards: boolean, width: number, parts: Span[]) {
  probe.dir = leftwards ? "rtl" : "ltr";
  probe.style.width = `${width}px`;
  probe.textContent = printable(text);
  document.body.append(probe);
  const range = new Range();
  const found = parts.map(([from, to]) => {
    range.setStart(probe.firstChild!, from);
    range.setEnd(probe.firstChild!, to);
    const joined: Span[] = [];
    for (const { left, right } of [...range.getClientRects()].sort((a, b) => a.left - b.left)) {
      const last = joined.at(-1);
      if (last && left <= last[1] + 1) last[1] = Math.max(last[1], right);
      else if (right > left) joined.push([left, right]);
    }
    return joined;
  });
  probe.remove();
  probe.textContent = "";
  return found;
}

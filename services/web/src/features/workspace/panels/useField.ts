import { useDebouncedCallback, useWindowEvent } from "@mantine/hooks";
import { useState } from "react";

const PAUSE = 1000;

/** Text that is saved when the person leaves it, or pauses, rather than at each letter. */
export function useField(saved: string, save: (text: string) => void) {
  const [typed, setTyped] = useState<string>();
  const later = useDebouncedCallback(save, { delay: PAUSE, flushOnUnmount: true });
  useWindowEvent("beforeunload", (event) => {
    if (!later.isPending()) return;
    later.flush();
    event.preventDefault();
  });
  return {
    value: typed ?? saved,
    type(text: string) {
      setTyped(text);
      later(text);
    },
    settle() {
      later.flush();
      setTyped(undefined);
    },
  };
}

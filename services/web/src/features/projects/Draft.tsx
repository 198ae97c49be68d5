import { Button, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";
import { $api, type Documents } from "@/api/client";
import { notifyDone, refresh } from "@/api/queries";
import { LeaveGuard } from "@/components";
import { useHere } from "./common";

type Version = Documents["Version"];
type Part = "definition" | "guidelines";

/** Unsaved changes to the schema or the guidelines, kept with the version they were made on. */
export function useDraft<P extends Part>(version: Version, part: P) {
  const params = useHere();
  const [edit, setEdit] = useState<{ base: number; value: Version[P] } | null>(null);
  const saving = $api.useMutation("post", "/v1/projects/{project}/versions", {
    onSuccess: async (saved) => {
      await refresh("/v1/projects");
      setEdit(null);
      notifyDone(`Saved as version ${saved.version}.`);
    },
  });
  return {
    value: edit?.value ?? version[part],
    changed: edit !== null,
    saving: saving.isPending,
    set: (value: Version[P]) => setEdit({ base: edit?.base ?? version.version, value }),
    save: (message: string) =>
      saving.mutate({ params, body: { base: edit?.base, [part]: edit?.value, message } }),
    discard: () => {
      setEdit(null);
      void refresh("/versions");
    },
  };
}

type Draft = Pick<ReturnType<typeof useDraft>, "saving" | "save" | "discard">;

/** Shown while there are unsaved changes. It asks before the page is left. */
export function SaveBar({ draft }: { draft: Draft }) {
  const [message, setMessage] = useInputState("");
  return (
    <>
      <TextInput
        aria-label="What changed"
        placeholder="What changed, and why"
        value={message}
        onChange={setMessage}
      />
      <Button variant="default" onClick={draft.discard}>
        Discard
      </Button>
      <Button loading={draft.saving} onClick={() => draft.save(message)}>
        Save version
      </Button>
      <LeaveGuard />
    </>
  );
}

import { Button } from "@mantine/core";
import { IconCloudOff } from "@tabler/icons-react";
import { useEffect } from "react";
import { Link } from "react-router";
import { useStore } from "zustand";
import { workspacePath } from "@/app/project";
import { useUser } from "@/app/session";
import type { Draft } from "./model/draft";
import { resumeDrafts, unsaved } from "./model/drafts";

const stuck = ({ state }: Draft) => state.retrying || state.clashes.length > 0 || !!state.refusal;

/** Leads back to a document that the person has left, if its edits cannot be saved. */
export function UnsavedElsewhere({ except }: { except?: Draft }) {
  const { username } = useUser();
  useEffect(() => void resumeDrafts(username), [username]);
  const draft = useStore(unsaved, (all) =>
    Object.values(all).find((one) => one !== except && stuck(one)),
  );
  if (!draft) return null;
  const { project, document, owner } = draft.address;
  return (
    <Button
      component={Link}
      to={workspacePath(project, document, { layer: owner })}
      size="xs"
      color="red"
      variant="light"
      leftSection={<IconCloudOff size={16} />}
    >
      Unsaved edits in another document
    </Button>
  );
}

import {
  ActionIcon,
  Anchor,
  Badge,
  Button,
  Divider,
  Group,
  NativeSelect,
  Text,
  Title,
  Tooltip,
} from "@mantine/core";
import { spotlight } from "@mantine/spotlight";
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconCheck,
  IconChevronLeft,
  IconChevronRight,
  IconCloudCheck,
  IconCloudOff,
  IconCloudUp,
  IconCommand,
  IconHistory,
  IconKeyboard,
} from "@tabler/icons-react";
import type { ComponentType } from "react";
import { Link, useSearchParams } from "react-router";
import { $api, type Documents } from "@/api/client";
import { queries } from "@/api/queries";
import { projectPath, useProject } from "@/app/project";
import { useUser } from "@/app/session";
import { ThemeToggle, UserMenu } from "@/app/UserMenu";
import { keyNames } from "./keyboard";
import { opening, type Queue } from "./loading";
import { useDesk, useDeskState, useDraftState } from "./model/desk";
import { LAYER } from "./model/draft";
import { UnsavedElsewhere } from "./UnsavedElsewhere";

interface ToolProps {
  label: string;
  keys: string;
  icon: ComponentType<{ size: number; stroke: number }>;
  onClick: () => void;
  disabled?: boolean;
}

function Tool({ label, keys, icon: Icon, ...button }: ToolProps) {
  return (
    <Tooltip label={`${label} (${keyNames(keys)})`}>
      <ActionIcon aria-label={label} bg={button.disabled ? "none" : undefined} {...button}>
        <Icon size={18} stroke={1.7} />
      </ActionIcon>
    </Tooltip>
  );
}

function UndoRedo() {
  const desk = useDesk();
  const [undo, redo] = [
    useDeskState(({ done }) => !done.length),
    useDeskState(({ undone }) => !undone.length),
  ];
  return (
    <>
      <Tool
        label="Undo"
        keys="Mod+Z"
        icon={IconArrowBackUp}
        disabled={undo}
        onClick={() => desk.travel(true)}
      />
      <Tool
        label="Redo"
        keys="Mod+Shift+Z"
        icon={IconArrowForwardUp}
        disabled={redo}
        onClick={() => desk.travel(false)}
      />
    </>
  );
}

function SaveMark() {
  const state = useDraftState(({ unsaved, retrying, clashes, refusal }) =>
    !unsaved
      ? "Saved"
      : retrying
        ? "Unsaved, retrying"
        : clashes.length || refusal
          ? "Unsaved"
          : "Saving",
  );
  const stuck = state.startsWith("Unsaved");
  const Icon = stuck ? IconCloudOff : state === "Saved" ? IconCloudCheck : IconCloudUp;
  return (
    <span className="save-mark" data-stuck={stuck || undefined} role={stuck ? "alert" : undefined}>
      <Icon size={16} /> {state}
    </span>
  );
}

function LayerChoice({ document }: { document: Documents["Document"] }) {
  const { owner } = useDesk().draft.address;
  const { username } = useUser();
  const setQuery = useSearchParams()[1];
  const owners = new Set([username, "gold", owner, ...document.owners.map((one) => one.owner)]);
  return (
    <NativeSelect
      size="xs"
      maw={150}
      aria-label="Layer"
      value={owner}
      data={[...owners].map((value) => ({
        value,
        label: value === username ? "My layer" : value === "gold" ? "Gold" : value,
      }))}
      onChange={(event) => setQuery({ layer: event.target.value })}
    />
  );
}

/** Starts the person's own layer from the one on screen, to correct it. */
function CopyToMine({ document }: { document: Documents["Document"] }) {
  const { project, owner } = useDesk().draft.address;
  const { username } = useUser();
  const { role } = useProject();
  const setQuery = useSearchParams()[1];
  const empty = useDraftState(({ items }) => !items.size);
  const mine = { project, document: document.id, owner: username };
  const copy = $api.useMutation("post", `${LAYER}/copy`, {
    onSuccess() {
      queries.removeQueries(opening(mine, username));
      setQuery({});
    },
  });
  const begun = document.owners.some((one) => one.owner === username && one.status !== "untouched");
  if (owner === username || role === "viewer" || begun || empty) return null;
  return (
    <Button
      size="xs"
      variant="default"
      loading={copy.isPending}
      onClick={() => copy.mutate({ params: { path: mine }, body: { source: owner } })}
    >
      Copy to my layer
    </Button>
  );
}

function Finish({ finish }: { finish: () => void }) {
  const { editable, draft } = useDesk();
  const finished = useDraftState(({ status }) => status === "finished");
  const saved = useDraftState(({ unsaved }) => !unsaved);
  const reopen = $api.useMutation("post", `${LAYER}/reopen`, { onSuccess: () => draft.reload() });
  return (
    <>
      {finished && <Badge color="teal">Finished</Badge>}
      {editable && finished && (
        <Button
          size="xs"
          variant="default"
          disabled={!saved}
          onClick={() => reopen.mutate({ params: { path: draft.address } })}
        >
          Reopen
        </Button>
      )}
      {editable && !finished && (
        <Tooltip label={`Finish, and open the next (${keyNames("Mod+Enter")})`}>
          <Button size="xs" leftSection={<IconCheck size={15} />} onClick={() => finish()}>
            Finish
          </Button>
        </Tooltip>
      )}
    </>
  );
}

export function TopBar({
  document,
  queue,
  finish,
}: {
  document: Documents["Document"];
  queue: Queue;
  finish: () => void;
}) {
  const desk = useDesk();
  const project = useProject();
  return (
    <header>
      <Anchor
        component={Link}
        to={projectPath(project.name, "documents")}
        className="way-back"
        c="dimmed"
        size="sm"
      >
        <img src="/favicon.svg" width={22} height={22} alt="Documents of" />
        <Text span inherit truncate>
          {project.name}
        </Text>
      </Anchor>
      <Group gap={4} wrap="nowrap" miw={0}>
        <Tool label="Previous document" keys="[" icon={IconChevronLeft} onClick={queue.previous} />
        <Tool label="Next document" keys="]" icon={IconChevronRight} onClick={queue.next} />
        <Title
          order={1}
          size="sm"
          mx={6}
          lineClamp={1}
          title={document.name}
          style={{ overflowWrap: "anywhere" }}
        >
          {document.name}
        </Title>
        <LayerChoice document={document} />
        <CopyToMine document={document} />
      </Group>
      <Group gap={6} wrap="nowrap" ml="auto" flex="none">
        {document.state !== "active" && <Badge color="red">{document.state}</Badge>}
        <UnsavedElsewhere except={desk.draft} />
        {desk.editable ? <SaveMark /> : <Badge color="gray">Read only</Badge>}
        {desk.editable && <UndoRedo />}
        <Tool
          label="History"
          keys="Shift+H"
          icon={IconHistory}
          onClick={() => desk.set({ dialog: "history" })}
        />
        <Tool label="Command palette" keys="Mod+K" icon={IconCommand} onClick={spotlight.open} />
        <Tool
          label="Keyboard shortcuts"
          keys="?"
          icon={IconKeyboard}
          onClick={() => desk.set({ dialog: "shortcuts" })}
        />
        <ThemeToggle />
        <UserMenu />
        <Divider orientation="vertical" mx={4} />
        <Finish finish={finish} />
      </Group>
    </header>
  );
}

import "./workspace.css";
import "./panels/panels.css";

import { Anchor, Box } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, useState } from "react";
import { Link, useParams, useSearchParams } from "react-router";
import { projectPath, useProject, useVersion } from "@/app/project";
import { useUser } from "@/app/session";
import { ErrorNote, Loaded } from "@/components";
import type { SheetHandle } from "@/components/text/Sheet";
import { Passage } from "@/lib/passage";
import { Canvas } from "./Canvas";
import { commands, enter } from "./commands";
import { Dialogs } from "./dialogs/Dialogs";
import { useKeyboard } from "./keyboard";
import { type Opened, opening, useQueue, useSuggestions } from "./loading";
import { Desk, DeskContext } from "./model/desk";
import { Rules } from "./model/rules";
import { AnnotationList } from "./panels/AnnotationList";
import { Inspector } from "./panels/Inspector";
import { StatusBar } from "./StatusBar";
import { TopBar } from "./TopBar";

function Bench({ opened: { document, draft }, rules }: { opened: Opened; rules: Rules }) {
  const { role } = useProject();
  const { username } = useUser();
  const { owner } = draft.address;
  const editable =
    role !== "viewer" && (owner === username || (owner === "gold" && role !== "annotator"));
  const [desk] = useState(() => new Desk(draft, new Passage(document.text), rules, editable));
  const sheet = useRef<SheetHandle>(undefined);
  const entity = useSearchParams()[0].get("entity");

  useEffect(() => {
    const attend = () => draft.attend();
    const unwatch = desk.watch();
    attend();
    enter("text");
    addEventListener("focus", attend);
    return () => {
      unwatch();
      removeEventListener("focus", attend);
    };
  }, [desk, draft]);
  useEffect(() => desk.follow(rules), [desk, rules]);
  useEffect(() => void (entity && desk.look({ active: entity })), [desk, entity]);

  const suggestions = useSuggestions(desk, document);
  const queue = useQueue(desk);
  const finish = (anyway = false) => {
    if (desk.state.board.suggested.size && !anyway) return desk.set({ dialog: "finish" });
    draft.edit(new Map(), true);
    queue.next();
  };
  const all = commands(desk, {
    ...queue,
    finish,
    lines: () => sheet.current!.layout.lines,
    toggleSuggestions: suggestions.toggle,
  });
  useKeyboard(all, () => !!desk.state.dialog && desk.state.dialog !== "find");

  return (
    <DeskContext value={desk}>
      <div className="workspace" data-document={document.id}>
        <TopBar {...{ document, queue, finish }} />
        <Inspector document={document} />
        <main>
          <Canvas sheet={sheet} />
          <StatusBar commands={all} />
        </main>
        <AnnotationList suggestions={suggestions} />
      </div>
      <Dialogs commands={all} finish={() => finish(true)} />
    </DeskContext>
  );
}

export default function Workspace() {
  useDocumentTitle("Annotate · Goldnote");
  const project = useProject();
  const { username } = useUser();
  const layer = useSearchParams()[0].get("layer") ?? (project.role === "viewer" ? "gold" : "me");
  const address = {
    project: project.id,
    document: useParams().id!,
    owner: layer === "me" ? username : layer,
  };
  const opened = useQuery(opening(address, username));
  const version = useVersion();
  const schema = version.data?.definition;
  const rules = useMemo(() => schema && new Rules(schema), [schema]);
  const failed = [opened, version].find(({ error, data }) => error && !data);
  if (failed) {
    return (
      <Box component="main" maw={560} mx="auto" p="xl">
        <ErrorNote error={failed.error} retry={failed.refetch} />
        <Anchor
          component={Link}
          to={projectPath(project.name, "documents")}
          display="block"
          mt="md"
        >
          Back to the documents
        </Anchor>
      </Box>
    );
  }
  return (
    <Loaded query={rules ? opened : { ...opened, data: undefined }}>
      {(data) => (
        <Bench key={`${address.document}/${address.owner}`} opened={data} rules={rules!} />
      )}
    </Loaded>
  );
}

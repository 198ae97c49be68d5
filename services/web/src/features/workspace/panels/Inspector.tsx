import { Text } from "@mantine/core";
import { memo, useState } from "react";
import type { Documents } from "@/api/client";
import { useActive, useDesk, useDeskState } from "../model/desk";
import { REMARK } from "../model/items";
import { selected } from "../model/moving";
import { AnnotationForm } from "./AnnotationForm";
import { Concepts } from "./Concepts";
import { DocumentForm } from "./DocumentForm";
import { Guideline } from "./Guideline";
import { Summary } from "./Summary";
import { TypeTree } from "./TypeTree";

const LONGEST_MENTION = 300;

function Selection({ version }: { version: number | null }) {
  const desk = useDesk();
  const text = useDeskState(({ focus }) =>
    desk.passage.quote(selected(focus)).slice(0, LONGEST_MENTION),
  );
  const concept = useDeskState(({ focus }) => focus.concept);
  const [type, setType] = useState<string>();
  return (
    <>
      <div className="details">
        <Text className="quote" c={text ? undefined : "dimmed"} fw={text ? 550 : 400} truncate>
          {text ||
            (desk.editable
              ? "Select text, then choose its type"
              : "Choose an annotation to read it")}
        </Text>
        <TypeTree onMark={setType} />
        {text && desk.editable && (
          <Concepts
            mention={text}
            chosen={concept ? [concept] : []}
            onChange={([concept]) => desk.look({ ...desk.state.focus, concept })}
          />
        )}
      </div>
      {type && <Guideline type={type} version={version} />}
    </>
  );
}

/** The left panel: the schema while selecting, and what applies once something is chosen. */
export const Inspector = memo(function Inspector({
  document,
}: {
  document: Documents["Document"];
}) {
  const { editable } = useDesk();
  const item = useActive();
  const whole = useDeskState(
    ({ focus }) => focus.active === REMARK || !!focus.active?.startsWith("label:"),
  );
  const annotation = item?.kind === "label" || item?.kind === "remark" ? undefined : item;
  return (
    <aside className="inspector" aria-label="Schema and details">
      {whole && (
        <div className="details" tabIndex={0}>
          <DocumentForm document={document} />
        </div>
      )}
      {annotation && (
        <div key={annotation.id} className="details" tabIndex={editable ? undefined : 0}>
          {editable ? <AnnotationForm item={annotation} /> : <Summary item={annotation} />}
        </div>
      )}
      {annotation ? (
        <Guideline type={annotation.type} version={document.guidelines} />
      ) : (
        !whole && <Selection version={document.guidelines} />
      )}
    </aside>
  );
});

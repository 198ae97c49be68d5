import { type CSSProperties, useMemo } from "react";
import { useSchema } from "@/app/project";
import { typeColors } from "@/lib/colors";

/** The colour of each entity type, the same on every screen of a project. */
export function useTypeColor(): (type: string) => string {
  const schema = useSchema().data;
  return useMemo(() => typeColors(schema), [schema]);
}

export function TypeBadge({ type }: { type: string }) {
  const color = useTypeColor();
  return (
    <span className="toned type-badge" style={{ "--tone": color(type) } as CSSProperties}>
      {type}
    </span>
  );
}

import { Anchor, Badge } from "@mantine/core";
import { Link } from "react-router";
import type { Agreement } from "@/api/client";
import { Loaded, More } from "@/components";
import { type Query, usePages } from "./data";
import { Bar, duration, exactly } from "./figures";
import { Grid } from "./Grid";

interface Props {
  of: "agreement" | "evaluation";
  query: Query;
  link: (document: string) => string;
}

export function DocumentScores({ of, query, link }: Props) {
  const pages = usePages<Agreement["Page_DocumentScore_"]>(`${of}/documents`, query);
  const last = of === "agreement" ? "Time per annotator" : "Training";
  return (
    <Loaded query={pages}>
      {({ items }) => (
        <>
          <Grid
            label="Documents, the lowest first"
            head={["Document", "F1 with attributes and relations", "Entity F1", "Mismatches", last]}
            rows={items.map((each) => [
              <Anchor component={Link} size="sm" to={link(each.document)}>
                {each.name}
              </Anchor>,
              <Bar value={each.overall} />,
              exactly(each.f1),
              each.differences,
              of === "agreement"
                ? duration(each.seconds)
                : each.trained && <Badge color="orange">Trained on</Badge>,
            ])}
          />
          <More query={pages} />
        </>
      )}
    </Loaded>
  );
}

import { IconGitCompare } from "@tabler/icons-react";
import { $api } from "@/api/client";
import { useProject } from "@/app/project";
import { Empty, Loaded, PageHeader } from "@/components";
import { PATIENT } from "./parts/data";
import { Errors } from "./parts/Errors";
import { FacetFigures } from "./parts/figures";

const query = { system: "me" };

export default function Differences() {
  const params = { path: { project: useProject().name }, query };
  const report = $api.useQuery("get", "/v1/projects/{project}/evaluation", { params }, PATIENT);
  return (
    <>
      <PageHeader
        title="My differences"
        description="Where your finished work differs from gold, and why."
      />
      <Loaded query={report}>
        {(data) =>
          data.documents ? (
            <>
              <FacetFigures report={data} />
              <Errors report={data} query={query} />
            </>
          ) : (
            <Empty title="Nothing to compare yet" icon={IconGitCompare}>
              Come back once a document that you finished has been adjudicated.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

import { Box } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "react-router";
import { send } from "@/api/client";
import { Loaded, PageHeader } from "@/components";
import { Markdown } from "@/components/Markdown";
import { Download } from "./parts/controls";
import { useAddress } from "./parts/data";

export default function Datasheet() {
  const release = useParams().release!;
  const url = useAddress()(`releases/${encodeURIComponent(release)}/datasheet`);
  const sheet = useQuery({ queryKey: [url], queryFn: async () => (await send(url)).text() });
  return (
    <>
      <PageHeader title={`Release ${release}`}>
        <Download url={url} file={`datasheet-${release}.md`} label="Datasheet" />
      </PageHeader>
      <Box maw={760}>
        <Loaded query={sheet}>
          {(markdown) => <Markdown>{markdown.slice(markdown.indexOf("\n"))}</Markdown>}
        </Loaded>
      </Box>
    </>
  );
}

import { Badge, Button, FileButton, Group, Stack, Table, Text } from "@mantine/core";
import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { $api, api, body, type Suggest } from "@/api/client";
import { download, upload } from "@/api/files";
import { notifyError, refresh } from "@/api/queries";
import { confirm, Loaded, More } from "@/components";
import { score, when } from "@/lib/format";
import { useModelProject } from "./project";

const KINDS = { quick: "Quick", full: "Full", loaded: "Uploaded" };
const changed = { onSuccess: () => refresh("/model") };
const address = (project: string) => `/v1/projects/${encodeURIComponent(project)}/models`;

export function UploadModel() {
  const { project } = useModelProject();
  const send = useMutation({
    mutationFn: (zip: File) => upload("POST", address(project), zip),
    ...changed,
  });
  return (
    <FileButton
      accept=".zip"
      inputProps={{ "aria-label": "Model file" }}
      onChange={(zip) => zip && send.mutate(zip)}
    >
      {(props) => (
        <Button variant="default" loading={send.isPending} {...props}>
          Upload a model
        </Button>
      )}
    </FileButton>
  );
}

function Actions({
  number,
  serving,
  pinned,
}: {
  number: number;
  serving: boolean;
  pinned: boolean;
}) {
  const { project, params } = useModelProject();
  const pin = $api.useMutation("put", "/v1/projects/{project}/model/pin", changed);
  const remove = $api.useMutation("delete", "/v1/projects/{project}/models/{number}", changed);
  const action = (label: string, onClick: () => void, color?: string) => (
    <Button
      size="compact-sm"
      variant="subtle"
      aria-label={`${label} version ${number}`}
      {...{ onClick, color }}
    >
      {label}
    </Button>
  );
  const archive = `${address(project)}/${number}/archive`;
  return (
    <Group gap={2} wrap="nowrap">
      {action("Download", () => download(archive, `model-${number}.zip`).catch(notifyError))}
      {!(serving && pinned) &&
        action("Pin", () => pin.mutate({ params, body: { version: String(number) } }))}
      {!serving &&
        action(
          "Delete",
          () =>
            confirm(
              `Delete version ${number}?`,
              "Programs that ask for it will get an error.",
              "Delete",
              () => remove.mutate({ params: { path: { project, number } } }),
            ),
          "red",
        )}
    </Group>
  );
}

export function Versions({ status }: { status: Suggest["ModelStatus"] }) {
  const { project, params, manager } = useModelProject();
  const unpin = $api.useMutation("delete", "/v1/projects/{project}/model/pin", changed);
  const rollBack = $api.useMutation("post", "/v1/projects/{project}/model/rollback", changed);
  const pages = useInfiniteQuery({
    queryKey: ["/v1/projects/{project}/models", project],
    initialPageParam: undefined as number | undefined,
    queryFn: ({ pageParam: cursor }) =>
      body(api.GET("/v1/projects/{project}/models", { params: { ...params, query: { cursor } } })),
    getNextPageParam: (page) => (page.next ? Number(page.next) : undefined),
  });
  const row = ({ number, serving, ...model }: Suggest["ModelVersion"]) => [
    number,
    when(model.created),
    KINDS[model.kind] + (model.release ? `, release ${model.release}` : ""),
    model.documents.toLocaleString(),
    score(model.held_out?.overall),
    <>
      {serving && <Badge color="teal">{status.pinned ? "Pinned" : "Serving"}</Badge>}
      {model.erased && <Badge color="yellow">Learned from erased text</Badge>}
      <Text size="xs" c="dimmed" maw={260}>
        {!serving && model.note}
      </Text>
    </>,
    ...(manager ? [<Actions {...{ number, serving }} pinned={status.pinned} />] : []),
  ];
  const head = ["Version", "Made", "Kind", "Documents", "Held-out F1", "Status"];
  return (
    <Stack>
      <Group gap="xs">
        <Text size="sm" c="dimmed" flex={1}>
          A pinned version serves whatever is trained or fed back later.
        </Text>
        {manager && (
          <>
            {status.pinned && (
              <Button variant="default" onClick={() => unpin.mutate({ params })}>
                Unpin
              </Button>
            )}
            <Button variant="default" onClick={() => rollBack.mutate({ params })}>
              Roll back
            </Button>
            <UploadModel />
          </>
        )}
      </Group>
      <Loaded query={pages}>
        {(found) => (
          <Table
            aria-label="Versions"
            data={{
              head: manager ? [...head, "Actions"] : head,
              body: found.pages.flatMap((page) => page.items).map(row),
            }}
          />
        )}
      </Loaded>
      <More query={pages} />
    </Stack>
  );
}

import { Button, Group, Progress, Stack, Text } from "@mantine/core";
import { Dropzone, type FileWithPath } from "@mantine/dropzone";
import { IconUpload } from "@tabler/icons-react";
import { useRef } from "react";
import { ErrorNote } from "@/components";
import { count } from "@/lib/format";
import type { useUpload } from "./uploads";

interface Props {
  label: string;
  hint: string;
  multiple?: boolean;
  upload: ReturnType<typeof useUpload>;
  onDrop: (files: FileWithPath[]) => void;
}

export function Drop({ label, hint, multiple = false, upload, onDrop }: Props) {
  const folder = useRef<HTMLInputElement>(null);
  const files = upload.variables ?? [];
  const take = (dropped: FileWithPath[]) => dropped.length > 0 && onDrop(dropped);
  const inFolder = (file: File) => Object.assign(file, { path: file.webkitRelativePath });
  return (
    <Stack gap="xs">
      <Dropzone multiple={multiple} inputProps={{ "aria-label": label }} onDrop={take}>
        <Group justify="center" wrap="nowrap" py={files.length ? 0 : "lg"}>
          <IconUpload size={28} stroke={1.5} />
          <div>
            <Text fw={600}>
              {files[1] ? count(files.length, "file") : (files[0]?.name ?? label)}
            </Text>
            <Text size="sm" c="dimmed">
              {files.length ? "Drop or choose again to start over." : hint}
            </Text>
          </div>
        </Group>
      </Dropzone>
      {multiple && !files.length && (
        <div>
          <Button size="compact-sm" variant="subtle" onClick={() => folder.current?.click()}>
            Choose a folder
          </Button>
          <input
            ref={folder}
            type="file"
            hidden
            {...{ webkitdirectory: "" }}
            onChange={({ target }) => take([...target.files!].map(inFolder))}
          />
        </div>
      )}
      {upload.isPending && <Progress aria-label="Uploaded" value={100 * upload.sent} />}
      <ErrorNote error={upload.error} />
    </Stack>
  );
}

import { Button, NativeSelect } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { download } from "@/api/files";
import { notifyError } from "@/api/queries";

interface Props {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
  /** Names, or labels by value. */
  options: string[] | Record<string, string>;
  /** What no choice means. */
  all?: string;
}

export function Choice({ label, value, onChange, options, all }: Props) {
  const entries = Array.isArray(options) ? options.map((o) => [o, o]) : Object.entries(options);
  const data = [...(all ? [["", all]] : []), ...entries];
  return (
    <NativeSelect
      aria-label={label}
      maw={240}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value)}
      data={data.map(([value, label]) => ({ value, label }))}
    />
  );
}

export function Download({
  url,
  file,
  label = "CSV",
}: Record<"url" | "file", string> & { label?: string }) {
  return (
    <Button
      variant="default"
      leftSection={<IconDownload size={16} />}
      onClick={() => download(url, file).catch(notifyError)}
    >
      {label}
    </Button>
  );
}

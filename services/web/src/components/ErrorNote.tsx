import { Alert, Button } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { describe } from "@/api/errors";

/** Shows an error or a job's problem, and nothing if there is none. */
export function ErrorNote({ error, retry }: { error: unknown; retry?: () => void }) {
  if (!error) return null;
  const { title, detail } = describe(error);
  return (
    <Alert color="red" title={title} icon={<IconAlertTriangle size={18} />}>
      <div style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>{detail}</div>
      {retry && (
        <Button mt="xs" size="xs" variant="default" onClick={() => retry()}>
          Try again
        </Button>
      )}
    </Alert>
  );
}

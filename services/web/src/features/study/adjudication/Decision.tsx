import { Badge, Group, Kbd, Stack, Text, TextInput } from "@mantine/core";
import { useRef, useState } from "react";
import { $api, type Agreement } from "@/api/client";
import { notifyDone, refresh } from "@/api/queries";
import { useProject } from "@/app/project";
import { capital } from "../parts/figures";
import { Reading } from "../parts/Reading";
import { type Difference, isReading } from "./aligned";
import { KeyButton, useKey } from "./Key";

const KEYS: Record<string, string> = { none: "0", all: "A", gold: "G" };

interface ChoiceProps {
  option: Agreement["Option"];
  difference: Difference;
  disabled: boolean;
  onChoose: () => void;
}

function OptionButton({ option, difference, disabled, onChoose }: ChoiceProps) {
  const press = KEYS[option.id] ?? option.id;
  const readings = difference.options.filter(isReading);
  useKey(press, onChoose, !disabled && press.length === 1);
  return (
    <button
      className="option"
      aria-keyshortcuts={press}
      aria-pressed={difference.ruling?.option === option.id}
      aria-disabled={disabled}
      onClick={() => !disabled && onChoose()}
    >
      <Kbd aria-hidden>{press}</Kbd>
      <span>
        <span className="eyebrow">{option.owners.join(", ")}</span>
        {option.id === "all" ? (
          <span>Keep {readings.length > 2 ? "them all" : "both"}</span>
        ) : (
          <Reading graph={option.graph} rivals={readings.map((each) => each.graph)} />
        )}
      </span>
    </button>
  );
}

interface Props {
  document: string;
  difference: Difference;
  busy: boolean;
  onDecide: (option: string, reason: string) => void;
}

/** One difference, with a key for each way to settle it. */
export function Decision({ document, difference, busy, onDecide }: Props) {
  const { name: project } = useProject();
  const { ruling, waiting } = difference;
  const [reason, setReason] = useState(ruling?.reason ?? "");
  const field = useRef<HTMLInputElement>(null);
  useKey("R", () => field.current?.focus());
  const example = $api.useMutation(
    "post",
    "/v1/projects/{project}/adjudication/{document}/examples",
    {
      onSuccess({ version }) {
        notifyDone(`Added to the guidelines, which are now at version ${version}.`);
        void refresh("/versions");
      },
    },
  );
  const addExample = () =>
    example.mutate({
      params: { path: { project, document } },
      body: { difference: difference.id, note: reason || null },
    });
  return (
    <Stack gap={6} role="group" aria-label="Difference">
      <Group gap={6}>
        <Text fw={600} size="sm">
          {capital(difference.subject)}
        </Text>
        {difference.kinds.map((kind) => (
          <Badge key={kind} color="orange">
            {kind}
          </Badge>
        ))}
      </Group>
      {waiting && <Text size="sm">Settle the entities at its ends first.</Text>}
      {difference.options.map((option) => (
        <OptionButton
          key={option.id}
          {...{ option, difference }}
          disabled={busy || waiting}
          onChoose={() => onDecide(option.id, reason)}
        />
      ))}
      <TextInput
        ref={field}
        size="xs"
        aria-label="Reason"
        placeholder="Reason, if any: R, type, Enter, then choose"
        value={reason}
        onChange={({ target }) => setReason(target.value)}
        onKeyDown={({ key, currentTarget }) =>
          ["Enter", "Escape"].includes(key) && currentTarget.blur()
        }
      />
      {ruling && (
        <Group justify="space-between" gap={6}>
          <Text size="xs" c="dimmed">
            Settled by {ruling.user}. Choose again to overturn it.
          </Text>
          {difference.span && (
            <KeyButton
              press="E"
              loading={example.isPending}
              disabled={example.isSuccess}
              onClick={addExample}
            >
              Add to guidelines
            </KeyButton>
          )}
        </Group>
      )}
    </Stack>
  );
}

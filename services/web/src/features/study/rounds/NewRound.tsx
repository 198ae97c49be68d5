import {
  Button,
  Checkbox,
  Group,
  Input,
  NumberInput,
  SimpleGrid,
  Stack,
  TextInput,
} from "@mantine/core";
import { useForm } from "@mantine/form";
import { useNavigate } from "react-router";
import { $api } from "@/api/client";
import { useProject } from "@/app/project";
import { ErrorNote } from "@/components";
import { roundPath } from "../parts/data";

export function NewRound({ number }: { number: number }) {
  const { name: project, members, version } = useProject();
  const navigate = useNavigate();
  const form = useForm({
    initialValues: {
      name: `Round ${number}`,
      size: "" as number | "",
      copies: "" as number | "",
      seed: number,
      stratify: "",
      kind: "",
      threshold: 0.85,
      review: 10,
      suggestions: true,
      practice: false,
      repeat: false,
      seats: members
        .filter(({ role }) => role !== "viewer")
        .map(({ user, role }) => ({ user, taken: role === "annotator", team: "" })),
    },
  });
  const create = $api.useMutation("post", "/v1/projects/{project}/rounds", {
    meta: { inline: true },
    onSuccess: (round) => navigate(roundPath(project, round.name)),
  });

  const submit = form.onSubmit(({ seats, size, copies, stratify, kind, review, ...rest }) => {
    const taken = seats.filter((seat) => seat.taken);
    const of = (team: string) => taken.filter((s) => s.team.trim() === team).map((s) => s.user);
    const teams = taken.map((seat) => seat.team.trim()).filter(Boolean);
    const body = {
      ...rest,
      name: rest.name.trim(),
      annotators: of(""),
      teams: Object.fromEntries(teams.map((team) => [team, of(team)])),
      size: size || null,
      copies: copies || null,
      stratify: stratify.split(",").flatMap((field) => field.trim() || []),
      metadata: Object.fromEntries(kind.trim() ? [["kind", kind.trim()]] : []),
      review_share: review / 100,
    };
    create.mutate({ params: { path: { project } }, body });
  });
  const whole = (field: string, min = 1) => ({
    allowDecimal: false,
    hideControls: true,
    min,
    ...form.getInputProps(field),
  });
  const check = (field: string) => form.getInputProps(field, { type: "checkbox" });

  return (
    <form onSubmit={submit}>
      <Stack>
        <SimpleGrid cols={{ base: 2, sm: 4 }}>
          <TextInput label="Name" required data-autofocus {...form.getInputProps("name")} />
          <NumberInput label="Documents" placeholder="All that are left" {...whole("size")} />
          <TextInput label="Only of this kind" placeholder="Any" {...form.getInputProps("kind")} />
          <TextInput
            label="Stratify by"
            placeholder="kind, sex"
            {...form.getInputProps("stratify")}
          />
          <NumberInput label="Copies of each" placeholder="2" {...whole("copies")} />
          <NumberInput label="Seed" required {...whole("seed", 0)} />
          <NumberInput
            label="Gate: F1 above"
            required
            hideControls
            min={0}
            max={1}
            {...form.getInputProps("threshold")}
          />
          <NumberInput
            label="Share reviewed"
            required
            suffix="%"
            max={100}
            {...whole("review", 0)}
          />
        </SimpleGrid>
        <Input.Wrapper
          label="Annotators"
          labelElement="div"
          description={
            form.values.seats.length
              ? "Those given the same team split its documents, and count as one side."
              : "The project has no annotators. Add members first."
          }
        >
          <SimpleGrid cols={{ sm: 2 }} verticalSpacing={6} spacing="xl" mt="xs">
            {form.values.seats.map(({ user, taken }, n) => (
              <Group key={user} justify="space-between" wrap="nowrap">
                <Checkbox label={user} {...check(`seats.${n}.taken`)} />
                <TextInput
                  aria-label={`Team of ${user}`}
                  placeholder="No team"
                  size="xs"
                  w={120}
                  disabled={!taken}
                  {...form.getInputProps(`seats.${n}.team`)}
                />
              </Group>
            ))}
          </SimpleGrid>
        </Input.Wrapper>
        <Checkbox
          label="Show suggestions"
          description="Shared suggestions save time, and inflate agreement."
          {...check("suggestions")}
        />
        <Checkbox
          label="Practice"
          description="Draw documents that have gold, hide it, and score each trainee against it."
          {...check("practice")}
        />
        <Checkbox label="Draw also what has gold or was in an earlier round" {...check("repeat")} />
        <ErrorNote error={create.error} />
        <Group justify="flex-end">
          <Button type="submit" loading={create.isPending}>
            Start under guidelines version {version}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

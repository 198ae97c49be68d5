import {
  Accordion,
  Alert,
  Button,
  Checkbox,
  Modal,
  NativeSelect,
  Progress,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { useForm } from "@mantine/form";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Ontology } from "@/api/client";
import { upload } from "@/api/files";
import { refresh } from "@/api/queries";
import { ErrorNote, type Job, JobProgress } from "@/components";
import { count } from "@/lib/format";
import { useLicence } from "./Licence";

const FORMATS = [
  { value: "", label: "Tell from the file" },
  { value: "table", label: "Term list" },
  { value: "rrf", label: "UMLS RRF" },
  { value: "rf2", label: "SNOMED CT RF2" },
  { value: "obo", label: "OBO" },
  { value: "owl", label: "OWL" },
  { value: "fhir", label: "FHIR CodeSystem" },
];
const FIELDS = {
  version: ["Version name", "1, 2, 3…"],
  encoding: ["Encoding", "UTF-8"],
  term_column: ["Term column", "A header or a number"],
  code_column: ["Code column", "A header or a number"],
  sources: ["UMLS sources", "MSH; RXNORM"],
  semantic_types: ["Semantic types", "T047; T184"],
  languages: ["Languages", "ENG"],
};
const BLANK = Object.fromEntries(["format", ...Object.keys(FIELDS)].map((key) => [key, ""]));

function Result({ version, onClose }: { version: Ontology["OntologyVersion"]; onClose(): void }) {
  return (
    <Stack>
      <Text role="status">
        Version {version.version} serves, with {count(version.concepts, "concept")} and{" "}
        {count(version.terms, "term")}.
      </Text>
      {version.warnings.length > 0 && (
        <Alert color="yellow" title="Left out" style={{ whiteSpace: "pre-wrap" }}>
          {version.warnings.join("\n")}
        </Alert>
      )}
      <Button onClick={onClose}>Done</Button>
    </Stack>
  );
}

/** With a `name`, loads a new version of that ontology. */
export function LoadDialog({ name: fixed, onClose }: { name?: string; onClose(): void }) {
  const [file, setFile] = useState<File>();
  const [name, setName] = useState(fixed ?? "");
  const [sent, setSent] = useState(0);
  const [ended, setEnded] = useState<Job>();
  const options = useForm({ initialValues: BLANK });
  const switches = useForm({ initialValues: { skip: false, licensed: false } });
  const licensing = useLicence().data?.configured;
  const start = useMutation({
    meta: { inline: true },
    mutationFn() {
      const query = new URLSearchParams({ filename: file!.name });
      for (const [key, value] of Object.entries(options.values)) {
        for (const each of value.split(";")) if (each.trim()) query.append(key, each.trim());
      }
      if (switches.values.skip) query.set("skip_bad_rows", "true");
      if (switches.values.licensed) query.set("licence", "umls");
      const url = `/v1/ontologies/${encodeURIComponent(name)}/versions?${query}`;
      setEnded(undefined);
      return upload<Job>("POST", url, file!, setSent);
    },
    onSuccess: () => refresh("/ontologies"),
  });

  function choose([chosen]: File[]) {
    setFile(chosen);
    setName(
      name ||
        chosen.name
          .replace(/\..*/, "")
          .replace(/[^\w-]+/g, "-")
          .toLowerCase(),
    );
  }

  function end(job: Job) {
    setEnded(job);
    void refresh();
  }

  return (
    <Modal
      opened
      onClose={onClose}
      size="lg"
      title={fixed ? "Load a new version" : "Load an ontology"}
    >
      {ended?.status === "done" ? (
        <Result version={ended.result as Ontology["OntologyVersion"]} onClose={onClose} />
      ) : (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            start.mutate();
          }}
        >
          <Stack>
            <Dropzone
              onDrop={choose}
              multiple={false}
              inputProps={{ "aria-label": "File" }}
              ta="center"
            >
              <Text fw={600}>{file?.name ?? "Drop a file here, or choose one"}</Text>
              <Text size="sm" c="dimmed">
                Terms and codes as TSV, CSV or xlsx; OBO, OWL or a FHIR CodeSystem; a zip of UMLS or
                SNOMED CT
              </Text>
            </Dropzone>
            {!fixed && (
              <TextInput
                label="Name"
                description="A name that exists gets a new version."
                required
                value={name}
                onChange={({ target }) => setName(target.value)}
              />
            )}
            <Accordion variant="contained">
              <Accordion.Item value="options">
                <Accordion.Control fz="sm">Options</Accordion.Control>
                <Accordion.Panel>
                  <SimpleGrid cols={2} verticalSpacing="xs">
                    {Object.entries(FIELDS).map(([key, [label, placeholder]]) => (
                      <TextInput
                        key={key}
                        {...{ label, placeholder }}
                        {...options.getInputProps(key)}
                      />
                    ))}
                    <NativeSelect
                      label="Format"
                      data={FORMATS}
                      {...options.getInputProps("format")}
                    />
                  </SimpleGrid>
                </Accordion.Panel>
              </Accordion.Item>
            </Accordion>
            <Checkbox
              label="Skip malformed rows, and list them"
              {...switches.getInputProps("skip", { type: "checkbox" })}
            />
            {licensing && (
              <Checkbox
                label="Only for people with a UMLS licence"
                {...switches.getInputProps("licensed", { type: "checkbox" })}
              />
            )}
            {start.isPending && <Progress aria-label="Uploading" value={100 * sent} />}
            <ErrorNote error={start.error} />
            <JobProgress job={start.data} onEnd={end} />
            <Button
              type="submit"
              disabled={!file}
              loading={start.isPending || (!!start.data && !ended)}
            >
              Load
            </Button>
          </Stack>
        </form>
      )}
    </Modal>
  );
}

import "./bench.css";

import { ActionIcon, Group, Stack, Text, Title } from "@mantine/core";
import { randomId, useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft, IconCheck, IconCircleDashed } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useMemo, useRef, useState } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { $api, api, body } from "@/api/client";
import { ApiError } from "@/api/errors";
import { notifyDone, notifyError, queries, refresh } from "@/api/queries";
import { projectPath, useProject, workspacePath } from "@/app/project";
import { Loaded } from "@/components";
import { AnnotatedText } from "@/components/AnnotatedText";
import { casePath, queryString, useChoice } from "../parts/data";
import { align, type Case, headline, nextDue, spansOf } from "./aligned";
import { Decision } from "./Decision";
import { KeyButton } from "./Key";
import { Standing } from "./Standing";
import { State } from "./State";

const CASE = "/v1/projects/{project}/adjudication/{document}";

function reading(project: string, document: string) {
  // Never an old copy: a decision is made on what the server holds now.
  return $api.queryOptions("get", CASE, { params: { path: { project, document } } }, { gcTime: 0 });
}

function Differences({ data }: { data: Case }) {
  const { name: project } = useProject();
  const { document, differences } = data;
  const [chosen, choose] = useState(nextDue(data)?.id);
  const current = differences.find(({ id }) => id === chosen) ?? nextDue(data);
  const { graph, ids } = useMemo(() => align(data), [data]);
  const decide = $api.useMutation("post", `${CASE}/decisions`, {
    // The decision's id makes a retry apply once.
    retry: (failures, error) => failures < 3 && error instanceof ApiError && error.passing,
    onSuccess(decided, { body: { difference } }) {
      queries.setQueryData(reading(project, document).queryKey, decided);
      choose(nextDue(decided, difference)?.id ?? difference);
    },
    onError(error) {
      notifyError(error);
      return refresh("/adjudication");
    },
  });
  const at = current ? differences.indexOf(current) : -1;
  const step = (by: number) => choose(differences.at((at + by) % differences.length)?.id);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => void list.current?.children[at]?.scrollIntoView({ block: "nearest" }), [at]);

  return (
    <main>
      <AnnotatedText
        text={data.text}
        graph={graph}
        active={current && ids.get(current.id)}
        highlights={current && spansOf(current)}
        onPick={(id) => choose([...ids].find(([, own]) => own.includes(id))?.[0] ?? chosen)}
      />
      <aside aria-label="Decisions">
        <Stack gap="sm" p="sm" className="deciding">
          <Standing data={data} />
          {current && (
            <Decision
              key={current.id}
              {...{ document }}
              difference={current}
              busy={decide.isPending}
              onDecide={(option, reason) =>
                decide.mutate({
                  params: { path: { project, document } },
                  body: {
                    id: randomId(`${Date.now()}-`),
                    difference: current.id,
                    option,
                    reason: reason.trim() || null,
                    replaces: current.ruling?.id,
                  },
                })
              }
            />
          )}
        </Stack>
        <Group gap={6} px="sm" py={6} className="count">
          <Text size="sm" mr="auto" role="status">
            {differences.length ? `${data.open} open, ${data.settled} settled` : "No differences"}
          </Text>
          <KeyButton press="K" disabled={!differences.length} onClick={() => step(-1)}>
            Up
          </KeyButton>
          <KeyButton press="J" disabled={!differences.length} onClick={() => step(1)}>
            Down
          </KeyButton>
        </Group>
        <ol ref={list} aria-label="Differences">
          {differences.map((each) => (
            <li key={each.id}>
              <button aria-current={each === current} onClick={() => choose(each.id)}>
                {each.ruling ? (
                  <IconCheck size={14} role="img" aria-label="Settled" />
                ) : (
                  <IconCircleDashed size={14} role="img" aria-label="Open" />
                )}
                <span>{headline(each)}</span>
                <small>{each.kinds.join(", ")}</small>
              </button>
            </li>
          ))}
        </ol>
      </aside>
    </main>
  );
}

export default function Bench() {
  useDocumentTitle("Adjudication · Goldnote");
  const { name: project } = useProject();
  const document = useParams().document!;
  const [round] = useChoice("round");
  const navigate = useNavigate();
  const params = { path: { project, document } };
  const query = $api.useQuery("get", CASE, { params }, { gcTime: 0 });
  const { data } = query;
  const list = projectPath(project, "adjudication") + queryString({ round });
  const edit = $api.useMutation("post", `${CASE}/merge`, {
    onSuccess: () => navigate(workspacePath(project, document, { layer: "gold" })),
  });
  const next = useMutation({
    mutationFn: () =>
      body(
        api.GET("/v1/projects/{project}/adjudication", {
          params: { path: { project }, query: { round, after: document, limit: 1 } },
        }),
      ),
    onSuccess({ next_due }) {
      if (!next_due) notifyDone("No other document needs you.");
      return navigate(next_due ? casePath(project, next_due, round) : list);
    },
  });
  return (
    <div className="bench">
      <Group component="header" gap="xs" px="sm" wrap="nowrap">
        <ActionIcon component={Link} to={list} aria-label="All documents to adjudicate">
          <IconArrowLeft size={18} />
        </ActionIcon>
        <Title order={1} size="h3" lineClamp={1}>
          {data?.name ?? "Adjudication"}
        </Title>
        {data && <State state={data.state} />}
        <Text size="xs" c="dimmed" mr="auto" visibleFrom="md">
          Solid marks are gold. Dashed marks are readings that differ.
        </Text>
        <KeyButton
          press="W"
          disabled={!data}
          loading={edit.isPending}
          onClick={() => edit.mutate({ params })}
        >
          Edit gold
        </KeyButton>
        <KeyButton press="N" loading={next.isPending} onClick={() => next.mutate()}>
          Next document
        </KeyButton>
      </Group>
      <Loaded query={query.error ? { ...query, data: undefined } : query}>
        {(found: Case) => <Differences key={found.document} data={found} />}
      </Loaded>
    </div>
  );
}

import { Button, Drawer, Group, SegmentedControl, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDisclosure } from "@mantine/hooks";
import { IconFileImport, IconFiles, IconFilter, IconSearch } from "@tabler/icons-react";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { $api, type Documents } from "@/api/client";
import { projectPath, useProject } from "@/app/project";
import { Empty, Loaded, PageHeader } from "@/components";
import { STATUSES, useHere } from "../common";
import { Pager } from "../Pager";
import { Details } from "./Details";
import { Filters } from "./Filters";
import { Hits } from "./Hits";
import { BLANK, type SearchForm, toSearch, usePlace } from "./search";

const isBlank = (form: SearchForm) => JSON.stringify(form) === JSON.stringify(BLANK);

function useStatusOptions() {
  const progress = $api.useQuery("get", "/v1/projects/{project}/progress", { params: useHere() });
  const tally = (status: string) =>
    (status ? progress.data?.statuses[status] : progress.data?.documents) ?? 0;
  return Object.entries({ "": "All", ...STATUSES }).map(([value, label]) => ({
    value,
    label: progress.data ? `${label} ${tally(value).toLocaleString()}` : label,
  }));
}

export default function DocumentList() {
  const project = useProject();
  const { form: asked, trail, go } = usePlace();
  const form = useForm({ initialValues: asked });
  const [filtering, { toggle }] = useDisclosure(!isBlank({ ...asked, words: "", status: "" }));
  const [shown, show] = useState<Documents["Hit"] | null>(null);
  const page = $api.useQuery(
    "post",
    "/v1/projects/{project}/search",
    { params: useHere(), body: { ...toSearch(asked), cursor: trail.at(-1) } },
    { placeholderData: keepPreviousData },
  );
  const search = (values: SearchForm) => {
    form.setValues(values);
    go(values);
  };
  const importing = project.role === "manager" && (
    <Button
      component={Link}
      to={projectPath(project.name, "import")}
      variant="default"
      leftSection={<IconFileImport size={16} />}
    >
      Import documents
    </Button>
  );
  const nothing = isBlank(asked) ? (
    <Empty icon={IconFiles} title="No documents yet">
      {importing
        ? "Add some with “Import documents”."
        : "Ask the project’s manager to import some."}
    </Empty>
  ) : (
    <Empty icon={IconSearch} title="No document matches">
      Try fewer words, or clear the search.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Documents">{importing}</PageHeader>
      <form onSubmit={form.onSubmit(search)} role="search">
        <Group gap="xs" mb="sm">
          <TextInput
            aria-label="Words"
            placeholder={'Words, or a "phrase"'}
            autoComplete="off"
            flex="1 1 10rem"
            leftSection={<IconSearch size={16} />}
            {...form.getInputProps("words")}
          />
          <Button type="submit">Search</Button>
          {!isBlank(asked) && (
            <Button variant="subtle" px="xs" onClick={() => search(BLANK)}>
              Clear
            </Button>
          )}
          <Button
            variant="default"
            aria-expanded={filtering}
            leftSection={<IconFilter size={16} />}
            onClick={toggle}
          >
            Filters
          </Button>
          <SegmentedControl
            aria-label="Status"
            data={useStatusOptions()}
            value={asked.status}
            onChange={(status) => search({ ...form.values, status })}
          />
        </Group>
        {filtering && <Filters form={form} />}
      </form>
      <Loaded query={page}>
        {({ items, next }) => (
          <div aria-busy={page.isPlaceholderData}>
            {items.length ? <Hits hits={items} onDetails={show} /> : nothing}
            <Pager
              trail={trail}
              next={page.isPlaceholderData ? null : next}
              onChange={(to) => go(asked, to)}
            />
          </div>
        )}
      </Loaded>
      <Drawer opened={!!shown} onClose={() => show(null)} title={shown?.name}>
        {shown && <Details hit={shown} onDone={() => show(null)} />}
      </Drawer>
    </>
  );
}

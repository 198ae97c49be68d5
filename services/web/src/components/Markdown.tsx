import { Typography } from "@mantine/core";
import ReactMarkdown, { type Components } from "react-markdown";
import gfm from "remark-gfm";

const components: Components = {
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  // A picture would be fetched from outside the hospital.
  img: ({ alt }) => alt,
};

/** Markdown in which HTML stays text. */
export function Markdown({ children }: { children: string }) {
  return (
    <Typography fz="sm" style={{ overflowWrap: "anywhere" }}>
      <ReactMarkdown remarkPlugins={[gfm]} components={components}>
        {children}
      </ReactMarkdown>
    </Typography>
  );
}

import type { FileWithPath } from "@mantine/dropzone";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Documents } from "@/api/client";
import { upload } from "@/api/files";
import { useProject } from "@/app/project";

const BLOCK = 512;
const utf8 = new TextEncoder();

function tarEntry(kind: "0" | "x", content: Blob): BlobPart[] {
  const header = new Uint8Array(BLOCK);
  const write = (at: number, text: string) => header.set(utf8.encode(text), at);
  write(0, "file");
  write(124, content.size.toString(8).padStart(11, "0"));
  write(148, " ".repeat(8) + kind);
  write(257, "ustar\u000000");
  const checksum = header.reduce((sum, byte) => sum + byte);
  write(148, `${checksum.toString(8).padStart(6, "0")}\0`);
  return [header, content, new Uint8Array((BLOCK - (content.size % BLOCK)) % BLOCK)];
}

/** A pax record holds a path of any length and script. It starts with its own length. */
function paxPath(path: string): Blob {
  const rest = ` path=${path}\n`;
  const bytes = utf8.encode(rest).length;
  return new Blob([`${bytes + `${bytes + `${bytes}`.length}`.length}${rest}`]);
}

/**
 * The files as one tar archive, so that each text arrives with its annotations. Unlike a zip
 * archive it needs no checksums, so the browser sends the files from disk without holding them.
 */
function bundle(dropped: FileWithPath[]): Blob {
  const pathOf = (file: FileWithPath) => (file.path ?? file.name).replace(/^\.?\//, "");
  // Documents are listed in the order added, and a browser gives a folder's files in any.
  const files = [...dropped].sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
  const paths = files.map(pathOf);
  // As on the command line, a document is named by its path below the folder that was given.
  const folder = paths[0].slice(0, paths[0].indexOf("/") + 1);
  const cut = paths.every((path) => path.startsWith(folder)) ? folder.length : 0;
  const entries = files.flatMap((file, index) => [
    ...tarEntry("x", paxPath(paths[index].slice(cut))),
    ...tarEntry("0", file),
  ]);
  return new Blob([...entries, new Uint8Array(2 * BLOCK)]);
}

/** Sends files to the project. `data` is the upload's id, and `sent` the fraction gone. */
export function useUpload() {
  const address = `/v1/projects/${encodeURIComponent(useProject().name)}/uploads`;
  const [sent, setSent] = useState(0);
  const sending = useMutation({
    meta: { inline: true },
    async mutationFn(files: FileWithPath[]) {
      const [content, name] = files[1] ? [bundle(files), "files.tar"] : [files[0], files[0].name];
      const headers = { "X-Filename": encodeURIComponent(name) };
      setSent(0);
      return (await upload<Documents["Uploaded"]>("POST", address, content, setSent, headers)).id;
    },
  });
  return { ...sending, sent };
}

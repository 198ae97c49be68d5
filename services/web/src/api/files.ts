import { send } from "./client";
import { ApiError } from "./errors";

/** Sends a file or a form and reports the fraction sent, which `fetch` cannot. */
export function upload<T>(
  method: "POST" | "PUT",
  url: string,
  content: Blob | FormData,
  onProgress?: (fraction: number) => void,
  headers: Record<string, string> = {},
): Promise<T> {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open(method, url);
    call.responseType = "json";
    call.setRequestHeader("X-Goldnote-CSRF", "1");
    for (const [name, value] of Object.entries(headers)) call.setRequestHeader(name, value);
    call.upload.onprogress = ({ loaded, total }) => onProgress?.(total ? loaded / total : 0);
    call.onerror = () => reject(ApiError.unreachable());
    call.onload = () =>
      call.status < 400
        ? resolve(call.response as T)
        : reject(new ApiError(call.status, call.response ?? {}));
    call.send(content);
  });
}

export function saveFile(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

export async function download(url: string, name: string): Promise<void> {
  saveFile(await (await send(url)).blob(), name);
}

import { api, body } from "@/api/client";
import { saveFile } from "@/api/files";
import type { Schema } from "@/app/project";

export async function readSchema(file: File): Promise<Schema> {
  const content = await file.text();
  return body(api.POST("/v1/schemas/read", { body: { name: file.name, content } }));
}

export const bratConfiguration = async (schema: Schema) =>
  (await body(api.POST("/v1/schemas/brat", { body: schema }))).content;

export const saveText = (text: string, name: string) => saveFile(new Blob([text]), name);

// The files of a draft, as they are chosen or dropped, each with its path within a dropped folder.

import { Refusal } from "./api.js";

const MOST_MIB = 50;
/** A paper's folder is mostly figures and what LaTeX has built, and none of that is read. */
const UNREAD = /\.(png|jpe?g|gif|svg|eps|tiff?|webp|mp4|aux|log|out|fls|synctex\.gz)$/i;

export const chosenFiles = (files) => [...files].map((blob) => ({ name: blob.name, blob }));

export async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return chosenFiles(transfer.files);
  const files = (await Promise.all(entries.filter(Boolean).map(within))).flat();
  const isLatex = files.some(({ name }) => /\.tex$/i.test(name));
  return files.filter(({ name }) => !UNREAD.test(name) && !(isLatex && /\.pdf$/i.test(name)));
}

async function within(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const blob = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), blob }];
  }
  const reader = entry.createReader();
  const files = [];
  // A folder is listed in batches, the last of which is empty.
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(within))).flat());
  }
}

/** All as one draft, in which a new file takes the place of an earlier one of its name. */
export async function together(earlier, added) {
  const files = [...new Map([...earlier, ...added].map((file) => [file.name, file])).values()];
  if (files.reduce((sum, { blob }) => sum + blob.size, 0) > MOST_MIB * 2 ** 20) {
    const advice = "Leave out the figures, or use `stopic recommend FILE`.";
    throw new Refusal("too_large", `The site takes at most ${MOST_MIB} MiB of files. ${advice}`);
  }
  // A file that has changed on the disk can no longer be read, so its bytes are copied now.
  const copied = async (file) =>
    added.includes(file) ? { ...file, blob: new Blob([await file.blob.arrayBuffer()]) } : file;
  return Promise.all(files.map(copied));
}

export function formOf(files, fields = {}) {
  const form = new FormData();
  for (const { name, blob } of files) form.append("files", blob, name);
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return form;
}

// Images are sent to the model with the message. Other files are uploaded to the workspace and mentioned by path.

import { type CheckoutRef, type Image, MAX_IMAGE_BYTES, MAX_IMAGE_COUNT, MAX_UPLOAD_BYTES } from "@glassbox/protocol";
import { t } from "i18next";
import { formatError, PageError } from "../connection/errors.ts";
import { sendCommand } from "../connection/socket.ts";
import { loadContent, saveContents } from "../drafts/attachment-storage.ts";
import {
  addDraftImages,
  type Draft,
  type DraftFile,
  getDraft,
  NEW_CHAT_DRAFT_KEY,
  readDraft,
  setDraft,
  updateDraft,
} from "../drafts/message-drafts.ts";
import { assertUploadCount, getUploadName, isUploadable, readAsBase64, uploadFiles } from "../files/upload.ts";
import { formatMention } from "./suggestions.ts";

/** Providers downscale or reject larger images. */
const MAX_IMAGE_SIDE_PX = 2000;

const ATTACHMENT_DIRECTORY = "attachments/";
const MENTION_PATTERN = /@("[^"]+"|\S+)/g;

const isImage = ({ type }: File): boolean => /^image\/(png|jpeg|gif|webp)$/.test(type);

async function encodeImage(file: File): Promise<Image> {
  const bitmap = await createImageBitmap(file).catch((cause: unknown) =>
    Promise.reject(new PageError(t("composer.invalidImage", { name: file.name }), { cause })),
  );
  const scale = Math.min(1, MAX_IMAGE_SIDE_PX / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  // Re-encoding makes the content match its media type, applies EXIF rotation and strips location metadata.
  let blob = await canvas.convertToBlob({ type: file.type === "image/jpeg" ? file.type : "image/png", quality: 0.9 });
  if (blob.size > MAX_IMAGE_BYTES / 2) blob = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
  return { mediaType: blob.type as Image["mediaType"], base64: await readAsBase64(blob) };
}

export const loadImages = (imageIds: string[]): Promise<Image[]> => Promise.all(imageIds.map(loadContent<Image>));

async function attachImage(draftKey: string, file: File): Promise<void> {
  const { imageIds } = readDraft(draftKey);
  if (imageIds.length >= MAX_IMAGE_COUNT) throw new PageError(t("composer.tooManyImages", { count: MAX_IMAGE_COUNT }));
  const image = await encodeImage(file);
  const isDuplicate = (await loadImages(imageIds)).some(({ base64 }) => base64 === image.base64);
  if (!isDuplicate) await addDraftImages(draftKey, [image]);
}

/** Stores `files` in the draft of a new chat, whose workspace can still change. Returns a distinct path for each. */
async function storeDraftFiles(files: File[]): Promise<string[]> {
  const ids = await saveContents(files);
  const draftFiles = [...readDraft(NEW_CHAT_DRAFT_KEY).files];
  const usedPaths = new Set(draftFiles.map(({ path }) => path));
  const paths = files.map((file, index) => {
    const name = getUploadName(file);
    let path = ATTACHMENT_DIRECTORY + name;
    for (let suffix = 2; usedPaths.has(path); suffix++)
      path = ATTACHMENT_DIRECTORY + name.replace(/(\.[^/]*)?$/, `-${suffix}$&`);
    usedPaths.add(path);
    draftFiles.push({ id: ids[index] ?? "", name, path });
    return path;
  });
  updateDraft(NEW_CHAT_DRAFT_KEY, { files: draftFiles });
  return paths;
}

async function attachUploads(draftKey: string, checkout: CheckoutRef, files: File[]): Promise<void> {
  if (!files.length) return;
  assertUploadCount(files.length);
  const paths = await (draftKey === NEW_CHAT_DRAFT_KEY
    ? storeDraftFiles(files)
    : uploadFiles(checkout, ATTACHMENT_DIRECTORY, files));
  setDraft(draftKey, `${getDraft(draftKey).replace(/\S$/, "$& ")}${paths.map(formatMention).join(" ")} `);
}

/** Attaches every valid file, and then throws one error that lists the others. */
export async function attachFiles(draftKey: string, checkout: CheckoutRef, files: File[]): Promise<void> {
  const messages = new Set<string>();
  const recordError = (error: unknown): void => void messages.add(formatError(error));
  const uploads = files.filter((file) => !isImage(file) && isUploadable(file));
  const isOversized = ({ size }: File): boolean => size > MAX_UPLOAD_BYTES;
  for (const { name } of uploads.filter(isOversized)) messages.add(t("files.tooLarge", { name }));
  await attachUploads(
    draftKey,
    checkout,
    uploads.filter((file) => !isOversized(file)),
  ).catch(recordError);
  for (const file of files.filter(isImage)) await attachImage(draftKey, file).catch(recordError);
  if (messages.size) throw new PageError([...messages].join("\n"));
}

export const listMentionedFiles = ({ text, files }: Draft): DraftFile[] =>
  files.filter(({ path }) => text.includes(formatMention(path)));

/** Uploads to `checkout` the mentioned files that it does not have yet, and updates their mentions. */
export async function transferFiles(draftKey: string, checkout: CheckoutRef): Promise<void> {
  const { workspaceId } = checkout;
  const sources = listMentionedFiles(readDraft(draftKey))
    .filter((file) => file.workspaceId !== workspaceId)
    .toSorted((a, b) => b.path.length - a.path.length);
  if (!sources.length) return;
  const contents = await Promise.all(
    sources.map(async ({ id, name }) => new File([await loadContent<File>(id)], name)),
  );
  const paths = await uploadFiles(checkout, ATTACHMENT_DIRECTORY, contents);
  const targets = new Map(sources.map((file, index) => [file.id, { ...file, workspaceId, path: paths[index] ?? "" }]));

  function updateMention(mention: string): string {
    // Punctuation can follow a path, so the longest matching prefix is replaced.
    const source = sources.find(({ path }) => mention.startsWith(formatMention(path)));
    const target = source && targets.get(source.id);
    return target ? formatMention(target.path) + mention.slice(formatMention(source.path).length) : mention;
  }

  const { text, files } = readDraft(draftKey);
  updateDraft(draftKey, {
    text: text.replace(MENTION_PATTERN, updateMention),
    files: files.map((file) => targets.get(file.id) ?? file),
  });
  // A send that failed has left these in another workspace, which may have been removed since.
  await Promise.allSettled(
    sources.map(({ workspaceId, path }) => workspaceId && sendCommand({ type: "files.delete", workspaceId, path })),
  );
}

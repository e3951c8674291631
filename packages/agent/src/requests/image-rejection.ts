// No provider-neutral API tells which images a model accepts. After an error, the request is sent again without the
// images that are the most likely cause, and then without more of them.
import type { ModelError } from "@glassbox/model";
import { imageDimensionsFromData } from "image-dimensions";
import { sumEntryTokens } from "../context/compaction-plan.ts";
import type { TurnContext } from "../turn.ts";

const IMAGE_ERROR = /(?<![a-z])(images?|vision|multi-?modal)(?![a-z])|图片|图像|unknown variant.{0,30}expected .text/i;
const UNSUPPORTED_ERROR =
  /(not|n't) (currently )?support(ed)?\b(?!.{0,20}(format|type))|no images|only supported by|that support image|not a multi-?modal|unknown variant|不支持(?!.{0,10}格式)/i;
const COUNT_ERROR = /too many images|at most \d+ image|number of images|数量/i;
const DIMENSION_ERROR = /dimension|pixel|resolution|分辨率|像素/i;
const SIZE_ERROR = /exceed|too (large|big)|过大|超过/i;
/** Each trial is a request. The last one omits every image. */
const MAX_TRIAL_COUNT = 8;
const BYTES_PER_TOKEN = 4;

interface SentImage {
  id: string;
  /** The length of its data URL. */
  byteCount: number;
  longestSidePx: number;
  wasAccepted: boolean;
}

export interface ImageTrial {
  imageIds: string[];
  /** The error is about images, so they stay omitted if the trial succeeds. */
  isPermanent: boolean;
}

/** Returns the images of the failed request and of its trial, oldest first. */
async function listImages({ getState, loadImageUrl }: TurnContext): Promise<SentImage[]> {
  const { history, imageOmissions } = getState();
  const imagesById = new Map<string, SentImage>();
  for (const { seq, id } of history.entries.flatMap(({ seq, images = [] }) => images.map(({ id }) => ({ seq, id })))) {
    if (imagesById.has(id) || imageOmissions.isRejected(id)) continue;
    const url = await loadImageUrl(id);
    if (!url) continue;
    const { width = 0, height = 0 } = imageDimensionsFromData(Buffer.from(url.slice(url.indexOf(",")), "base64")) ?? {};
    const wasAccepted = imageOmissions.wasAccepted(id, seq);
    imagesById.set(id, { id, byteCount: url.length, longestSidePx: Math.max(width, height), wasAccepted });
  }
  return [...imagesById.values()];
}

/** Returns the images of `sentImages` to omit in addition, if `errorText` names a limit that they exceed. */
function selectImagesOverLimit(errorText: string, sentImages: SentImage[], isBodyTooLarge: boolean): SentImage[] {
  const selectLargest = (field: "byteCount" | "longestSidePx"): SentImage[] =>
    sentImages.toSorted((left, right) => left[field] - right[field]).slice(-1);
  if (COUNT_ERROR.test(errorText)) return sentImages.slice(0, Math.ceil(sentImages.length / 2));
  if (!isBodyTooLarge && !SIZE_ERROR.test(errorText)) return [];
  if (!DIMENSION_ERROR.test(errorText)) return selectLargest("byteCount");
  const maxSidePx = Number(errorText.match(/(\d+) ?(pixels|px)/)?.[1]);
  const oversized = sentImages.filter(({ longestSidePx }) => longestSidePx > maxSidePx);
  return oversized.length ? oversized : selectLargest("longestSidePx");
}

/** Returns the sets of images to omit for an error about images, the most likely first. */
function listCandidates(
  errorText: string,
  images: SentImage[],
  trialIds: string[],
  isBodyTooLarge: boolean,
): SentImage[][] {
  const sentImages = images.filter(({ id }) => !trialIds.includes(id));
  const overLimit = selectImagesOverLimit(errorText, sentImages, isBodyTooLarge);
  if (overLimit.length) return [images.filter((image) => trialIds.includes(image.id) || overLimit.includes(image))];
  if (UNSUPPORTED_ERROR.test(errorText)) return [images];
  const newImages = images.filter(({ wasAccepted }) => !wasAccepted);
  return [...newImages.toReversed().map((image) => [image]), newImages, images];
}

/**
 * Returns the images that the next request should omit, or undefined if they cannot be the cause of `error`.
 * `earlierTrials` holds the trials since the last successful request, and receives the new one.
 */
export async function planImageTrial(
  turn: TurnContext,
  { kind, params, responseBody = "" }: ModelError,
  earlierTrials: Set<string>,
): Promise<ImageTrial | undefined> {
  const isHttp413 = kind === "overflow" && params?.status === 413;
  const mentionsImages = ["invalid", "busy", "permanent"].includes(kind) && IMAGE_ERROR.test(responseBody);
  if (kind !== "invalid" && !isHttp413 && !mentionsImages) return undefined;
  const { history, imageOmissions } = turn.getState();
  const images = await listImages(turn);
  const trialIds = imageOmissions.getTrialIds();
  const imageBytes = images.reduce((sum, { id, byteCount }) => sum + (trialIds.includes(id) ? 0 : byteCount), 0);
  // Compaction is the remedy for a body that is mostly text.
  if (isHttp413 && imageBytes <= sumEntryTokens(history.entries) * BYTES_PER_TOKEN) return undefined;
  const isPermanent = mentionsImages || isHttp413;
  const candidates = isPermanent
    ? listCandidates(responseBody, images, trialIds, isHttp413)
    : [images.filter(({ wasAccepted }) => !wasAccepted)];
  const imageIds = (earlierTrials.size < MAX_TRIAL_COUNT - 1 ? candidates : [images])
    .map((candidate) => candidate.map(({ id }) => id))
    .find((ids) => ids.length && !earlierTrials.has(ids.join()));
  if (!imageIds) return undefined;
  earlierTrials.add(imageIds.join());
  return { imageIds, isPermanent };
}

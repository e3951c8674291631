import type { Page } from "@playwright/test";
import gifenc from "gifenc";
import { PNG, type PNGWithMetadata } from "pngjs";

const LAST_FRAME_DELAY_MS = 4000;
/** The GIF disposal method that leaves a frame visible under the next one. */
const DO_NOT_DISPOSE = 1;

interface Frame {
  timestamp: number;
  image: PNGWithMetadata;
}

async function captureFrame(page: Page): Promise<Frame> {
  return { timestamp: Date.now(), image: PNG.sync.read(await page.screenshot({ scale: "css" })) };
}

/** Pixels that equal those of the previous frame are transparent, which keeps the file small. */
function encodeGif(frames: Frame[], paletteSource: PNGWithMetadata): Uint8Array {
  const palette = gifenc.quantize(paletteSource.data, 255);
  const transparentIndex = palette.length;
  const encoder = gifenc.GIFEncoder();
  let previousPixels: Uint8Array | undefined;
  for (const [index, { image, timestamp }] of frames.entries()) {
    const pixels = gifenc.applyPalette(image.data, palette);
    const changedPixels = pixels.map((color, offset) =>
      color === previousPixels?.[offset] ? transparentIndex : color,
    );
    encoder.writeFrame(changedPixels, image.width, image.height, {
      palette: index === 0 ? [...palette, [0, 0, 0]] : undefined,
      transparent: true,
      transparentIndex,
      dispose: DO_NOT_DISPOSE,
      delay: (frames[index + 1]?.timestamp ?? timestamp + LAST_FRAME_DELAY_MS) - timestamp,
    });
    previousPixels = pixels;
  }
  encoder.finish();
  return encoder.bytes();
}

/** Takes screenshots of `page` until `activity` settles, and returns them as an animated GIF. */
export async function recordGif(page: Page, activity: Promise<unknown>): Promise<Uint8Array> {
  const frames: Frame[] = [];
  let isRecording = true;
  async function captureFrames(): Promise<void> {
    while (isRecording) frames.push(await captureFrame(page));
  }
  await Promise.all([
    activity.finally(() => {
      isRecording = false;
    }),
    captureFrames(),
  ]);
  const lastFrame = await captureFrame(page);
  return encodeGif([...frames, lastFrame], lastFrame.image);
}

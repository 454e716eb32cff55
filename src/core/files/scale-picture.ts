import { type FileRules, isAccepted } from './attachments.js';
import { mediaTypeOfFile } from './file-type.js';

/** Every request carries every picture, so several must fit in what a server takes. */
const MAX_BYTES = 2 ** 20;
/** No picture is made smaller than this to save bytes. */
const MIN_SIDE = 640;
/** The chunks that mark an animated PNG and WebP. */
const ANIMATED = /^.PNG.{12,200}acTL|^RIFF.{26,}ANIM.{10}ANMF/s;
/** EXIF's orientation, in either byte order, when it is not upright. Providers ignore it. */
// eslint-disable-next-line no-control-regex
const TURNED = /\x01\x12\0\x03\0{3}\x01\0[\x02-\x08]|\x12\x01\x03\0\x01\0{3}[\x02-\x08]/;

function hasTransparency(context: OffscreenCanvasRenderingContext2D): boolean {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] !== 255) return true;
  return false;
}

/** A picture that is upright and no larger than a model reads. One that is so already keeps its bytes. */
export async function scalePicture(file: File, { accept, attachmentSize, imageSize }: FileRules): Promise<File> {
  const head = new TextDecoder('latin1').decode(await file.slice(0, 2 ** 16).arrayBuffer());
  const bitmap = await createImageBitmap(file);
  try {
    const { width, height } = bitmap;
    const long = Math.max(width, height);
    const maxBytes = Math.min(MAX_BYTES, attachmentSize);
    // A long screenshot stays wide enough to read, up to the 8,000 pixels that Anthropic takes.
    let scale = Math.min(1, imageSize * Math.max(1 / long, Math.min(0.375 / Math.min(width, height), 3.9 / long)));
    if (!(scale > 0) || ANIMATED.test(head) || (scale === 1 && file.size <= maxBytes && !TURNED.test(head)))
      return file;

    const ownType = mediaTypeOfFile(file);
    let scaled = file;
    do {
      const canvas = new OffscreenCanvas(Math.round(width * scale) || 1, Math.round(height * scale) || 1);
      const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
      context.imageSmoothingQuality = 'high';
      context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
      const lossy = ownType !== 'image/jpeg' && hasTransparency(context) ? 'image/webp' : 'image/jpeg';
      // PNG keeps a screenshot sharp, so it stays one if it fits.
      for (const wanted of new Set([ownType, lossy])) {
        const blob = await canvas.convertToBlob({ type: wanted, quality: 0.85 });
        const { type } = blob;
        const name = type === ownType ? file.name : file.name.replace(/(\.\w+)?$/, `.${type.slice(6)}`);
        const next = new File([blob], name, { type });
        if (isAccepted(next, accept)) scaled = next;
        if (scaled === next && next.size <= maxBytes) return next;
      }
      scale *= 0.75;
    } while (long * scale >= MIN_SIDE);
    return scaled;
  } finally {
    bitmap.close();
  }
}

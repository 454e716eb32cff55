// A chat on either script entry, and files to attach to it.
import { readFileSync } from 'node:fs';
import { sse } from './backend.js';
import { serveSite } from './browser.js';
import { openAiChat } from './frames.js';

export const ENTRIES = ['agent-ui-elements.js', 'agent-ui-elements.lazy.js'];

/** The server answers every request unless it is over `maxLength`. With `isAlone`, the entry has no files beside it. */
export async function fileSite(
  context,
  open,
  entry,
  { attributes = '', maxLength = 8e6, isAlone = false, ...options } = {},
) {
  const posted = [];
  const api = (request, response) => {
    if (JSON.stringify(request).length > maxLength) return response.writeHead(413).end();
    const frames = [...openAiChat.text(`Answer ${posted.push(request)}`), ...openAiChat.finish];
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(...frames));
  };
  const script = (_request, response) =>
    response.setHeader('content-type', 'text/javascript').end(readFileSync(`dist/${entry}`));
  const body = `<agent-chat src="/api" protocol="openai-chat" ${attributes}></agent-chat>`;
  const { url } = await serveSite(context, {
    body,
    api,
    routes: { '/agent-ui-elements.js': script },
    folder: isAlone ? 'scripts' : 'dist',
  });
  const page = await open(url, { expected: isAlone ? /status of 4/ : /status of 413/, ...options });
  await page.getByRole('textbox').waitFor();
  return { page, posted, sent: () => posted.at(-1).messages.at(-1).content };
}

export const attach = (page, ...files) => page.locator('agent-composer [type=file]').setInputFiles(files);

export const fileOf = (name, mimeType, content) => ({ name, mimeType, buffer: Buffer.from(content) });

/** Grainy like a photo if asked, with a red top left corner. With `isClear`, its bottom right quarter is transparent. */
export async function picture(page, name, type, width, height, { grain = 0, isClear = false } = {}) {
  const url = await page.evaluate(
    ([type, width, height, grain, isClear]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const context = canvas.getContext('2d');
      const image = context.createImageData(width, height);
      const pixels = new Uint32Array(image.data.buffer);
      for (let at = 0; at < pixels.length; at++)
        pixels[at] = 0xff000000 | (0x10101 * ((((at / width) % 100) | 0) + ((Math.random() * grain) | 0)));
      context.putImageData(image, 0, 0);
      context.fillStyle = 'red';
      context.fillRect(0, 0, width / 4, height / 4);
      if (isClear) context.clearRect(width / 2, height / 2, width, height);
      return canvas.toDataURL(type, 0.95);
    },
    [type, width, height, grain, isClear],
  );
  return fileOf(name, type, Buffer.from(url.split(',')[1], 'base64'));
}

/** As a phone that is held upright saves a JPEG: on its side, with EXIF's orientation 6. */
export function turned({ buffer, ...file }) {
  const exif = Buffer.from('ffe100224578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
  return { ...file, buffer: Buffer.concat([buffer.subarray(0, 2), exif, buffer.subarray(2)]) };
}

/** The size of a picture at a `data:` URL, and the colours of two corners. */
export const inspect = (page, url) =>
  page.evaluate(async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(image, 0, 0);
    const [topRight, bottomRight] = [5, height - 5].map((y) => [...context.getImageData(width - 5, y, 1, 1).data]);
    return { size: [width, height], topRight, bottomRight };
  }, url);

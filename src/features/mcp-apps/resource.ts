import { baseMediaType } from '../../toolkit/content.js';
import { asRecord, asRecords, asString, isRecord, type JsonObject, toText } from '../../toolkit/core.js';
import type { AppSource } from './source.js';

export interface AppResource {
  markup: string;
  /** Its `_meta.ui`. */
  meta: JsonObject;
}

const isHtml = ({ mimeType = 'text/html' }: JsonObject): boolean => baseMediaType(toText(mimeType)) === 'text/html';

const decode = (base64: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));

/** A server may say what an app needs only in its list of resources. */
async function listedMeta({ server, uri }: AppSource, signal: AbortSignal): Promise<JsonObject> {
  const list = await server?.request('resources/list', {}, signal).catch(() => undefined);
  return asRecord(asRecord(asRecords(list?.resources).find((listed) => listed.uri === uri)?._meta).ui);
}

export async function readResource(source: AppSource, signal: AbortSignal): Promise<AppResource> {
  const { uri, server, embedded, tool } = source;
  if (!uri.startsWith('ui://')) throw new Error(`An app's resource must start with ui://, unlike "${uri}".`);
  const contents = embedded
    ? [embedded]
    : asRecords((await server?.request('resources/read', { uri }, signal))?.contents);
  const pages = contents.filter(isHtml);
  const { text, blob, _meta } = pages.find((page) => page.uri === uri) ?? pages[0] ?? {};
  const markup = asString(text) ?? decode(toText(blob));
  if (!markup) throw new Error(`The resource "${uri}" has no HTML.`);
  const { ui } = asRecord(_meta);
  // AG-UI's middleware passes on no request for a list.
  return { markup, meta: isRecord(ui) ? ui : tool ? await listedMeta(source, signal) : {} };
}

import { html, nothing, type TemplateResult } from 'lit';
import { baseMediaType } from '../../toolkit/content.js';
import { asRecord, asString, isRecord, type Json, type JsonObject } from '../../toolkit/core.js';
import { textCutOf, fileView, hostOf, type PartContext, safeLink, valueBlock } from '../../toolkit/messages.js';
import { icon } from '../../toolkit/ui.js';
import { audioButton } from './audio-button.js';
import { valueView } from './value-view.js';
import './strings.js';

const RESULT_FIELDS = /^(content|structuredContent|isError|resultType|_meta)$/;
const ATTACHMENTS_SHOWN = 20;

type McpResult = JsonObject & { content: JsonObject[] };

/** What a block of a known type holds. */
function payloadOf({ type, text, data, uri, resource }: JsonObject): string | undefined {
  if (type === 'resource') return asString(asRecord(resource).text ?? asRecord(resource).blob);
  return asString(
    type === 'text' ? text : type === 'resource_link' ? uri : (type === 'image' || type === 'audio') && data,
  );
}

/** Anything that only looks like one is shown as JSON, so that nothing of it is hidden. */
export function isMcpResult(output: Json | undefined): output is McpResult {
  return (
    isRecord(output) &&
    Array.isArray(output.content) &&
    (output.content.length > 0 || output.structuredContent !== undefined) &&
    output.content.every((block) => isRecord(block) && payloadOf(block) !== undefined) &&
    Object.keys(output).every((key) => RESULT_FIELDS.test(key))
  );
}

function attachment(block: JsonObject, context: PartContext, index: number): unknown {
  const { t } = context;
  const { uri, mimeType, text, title, name } = isRecord(block.resource) ? block.resource : block;
  const payload = payloadOf(block) ?? '';
  if (block.type === 'resource_link') {
    const label = asString(title) || asString(name) || t('file');
    return safeLink(
      payload,
      'chip',
      html`${icon('file')}<bdi class="truncate">${label}</bdi><bdi class="muted truncate">${hostOf(payload) ?? payload}</bdi>`,
    );
  }
  if (text === payload) return valueBlock(t('file'), payload, textCutOf(context, `attachment.${index}`), asString(uri));
  const mediaType =
    /^[\w.+-]+\/[\w.+-]+$/.exec(baseMediaType(asString(mimeType) ?? ''))?.[0] ?? 'application/octet-stream';
  const url = `data:${mediaType};base64,${payload}`;
  const isAudio = mediaType.startsWith('audio/');
  const kind = t(isAudio ? 'audio' : mediaType.startsWith('image/') ? 'image' : 'file');
  const file = fileView({ url, mediaType, name: asString(uri)?.split('/').pop() || kind }, context.markdown);
  return isAudio ? html`<div class="audio">${audioButton(url, t)}${file}</div>` : file;
}

/** The text of an MCP result, then its images, audio, resources and links. Each has its own `Show all`. */
export function mcpResult({ content, structuredContent: structured }: McpResult, context: PartContext): TemplateResult {
  const { t } = context;
  const texts = content.filter(({ type }) => type === 'text').map(payloadOf);
  const others = content.filter(({ type }) => type !== 'text');
  // Text that is JSON is, by the protocol's advice, the structured content again.
  const hasDetails = structured !== undefined && !texts.some((text = '') => /^\s*[{[]/.test(text));
  const { showAll } = textCutOf(context, 'attachments');
  const shown = showAll.isOn ? others : others.slice(0, ATTACHMENTS_SHOWN);
  const reveal = (event: Event): void => {
    // The button is about to go, and focus must not go with it.
    ((event.target as Element).previousElementSibling as HTMLElement).focus({ preventScroll: true });
    showAll.flip();
  };
  return html`${texts.length ? valueView('result', texts.join('\n\n'), context) : nothing}
  ${hasDetails ? valueView(texts.length ? 'details' : 'result', structured, context) : nothing}
  ${others.length ? html`<div part="attachments" tabindex="-1">${shown.map((block, index) => attachment(block, context, index))}</div>` : nothing}
  ${shown.length < others.length ? html`<button type="button" class="button outlined" @click=${reveal}>${t('showAll')}</button>` : nothing}`;
}

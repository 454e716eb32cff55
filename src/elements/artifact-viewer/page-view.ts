import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { drawingCost, isTooDeep } from '../../security/drawing-cost.js';
import { inertDocument } from '../../security/inert-frame.js';
import { svgImageUrl } from '../../security/svg-image.js';
import { outerDocument, RUNNING, runningPage, type SandboxedPage } from '../../security/sandbox.js';
import { svgIn } from '../../security/svg-source.js';
import { formatList } from '../../ui/strings/format.js';
import { hostOf } from '../../security/url-policy.js';
import { renderSource } from './source.js';
import { BODY, notice, textButton, type ViewerModel } from './model.js';
import '../../features/artifacts/strings.js';

/** A frame that has loaded but does not reply within this time cannot run scripts. */
const ANSWER_MS = 4000;

function renderFrame(sandboxed: SandboxedPage, src: string, { title, state, change }: ViewerModel): unknown {
  const sendPage = ({ target }: Event): void => {
    if (!src && !sandboxed.runs) return;
    const frame = target as HTMLIFrameElement;
    const { port1, port2 } = new MessageChannel();
    const timeout = setTimeout(
      () => frame.isConnected && change(src ? { failedSrc: src } : { isBlocked: true }),
      ANSWER_MS,
    );
    port1.onmessage = () => {
      clearTimeout(timeout);
      port1.close();
      if (state.isBlocked) change({ isBlocked: false });
    };
    frame.contentWindow?.postMessage({ ...sandboxed, title }, '*', [port2]);
  };
  // Always a new frame: a used one would keep its old sandbox, and add to the page's history.
  return keyed(
    sandboxed,
    src
      ? html`<iframe sandbox=${RUNNING} title=${title} referrerpolicy="no-referrer" src=${src} @load=${sendPage}></iframe>`
      : html`<iframe sandbox=${sandboxed.runs ? RUNNING : ''} title=${title} .srcdoc=${outerDocument(sandboxed, title)} @load=${sendPage}></iframe>`,
  );
}

function renderInert(src: string, model: ViewerModel): TemplateResult {
  const { artifact, kind, title, context, change } = model;
  const { content } = artifact;
  const { t } = context;
  const needsParser = kind === 'html' || /<image\b/i.test(content);
  const refusal = (): TemplateResult =>
    html`${notice(t('viewFailed', { detail: t('tooCostly') }))}${renderSource(model)}`;
  const drawing = (): TemplateResult => {
    const url = svgImageUrl(content);
    return drawingCost(svgIn(url)) < Infinity ? html`<img class="drawing" alt=${title} src=${url} />` : refusal();
  };
  if (!needsParser) return drawing();
  if (isTooDeep(content)) return refusal();

  const { blockedImages, remoteImages, ...sandboxed } = inertDocument(content, context);
  const hosts = formatList(context.t, new Set(blockedImages.flatMap((url) => hostOf(url) ?? [])));
  const load = (): void => {
    for (const url of blockedImages) context.loadedImages.add(url);
    change({}, BODY);
  };
  // An SVG shown as an image can load nothing, so one with permitted images needs a frame.
  const needsFrame = kind === 'html' || remoteImages.length > 0;
  if (needsFrame && drawingCost(sandboxed.page, 'text/html') === Infinity) return refusal();
  return html`${hosts && notice(context.t('blockedImages', { hosts }), textButton(context.t('loadImages'), load))}${needsFrame ? renderFrame(sandboxed, src, model) : drawing()}`;
}

/** HTML or SVG. `Run` applies only to the content that the reader saw, so each new version asks again. */
export function renderPage(model: ViewerModel): TemplateResult {
  const { artifact, kind, scripts, sandboxSrc, state, context, change } = model;
  const { content } = artifact;
  const { t } = context;
  const mayRun = kind === 'html' && scripts !== 'deny';
  // A page without scripts is better off inert, where it may have images.
  const runs =
    mayRun &&
    (state.run?.content === content || (scripts === 'allow' && /<script|\son\w+\s*=|javascript:/i.test(content)));
  const hasFailed = sandboxSrc === state.failedSrc;
  const src = hasFailed ? '' : sandboxSrc;
  const status = hasFailed ? 'sandboxFailed' : runs ? (state.isBlocked ? 'scriptsBlocked' : 'scriptsOn') : 'scriptsOff';
  const run = textButton(t(runs ? 'restartPage' : 'runScripts'), () => change({ run: { content } }));
  return html`${mayRun && (runs || scripts !== 'allow') ? notice(t(status), run) : nothing}${guard(
    [content, kind, src, ...(runs ? [state.run] : [context, context.loadedImages.size])],
    () => (runs ? renderFrame(runningPage(content), src, model) : renderInert(src, model)),
  )}`;
}

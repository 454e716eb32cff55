import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { hasFailed, prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { outerDocument, RUNNING, runningPage, type SandboxedPage } from '../../security/sandbox.js';
import { formatList } from '../../ui/strings/format.js';
import { hostOf } from '../../security/url-policy.js';
import { type InertPreview, inertPreview } from './inert-preview.js';
import type {} from './large/large-preview.js';
import { renderSource } from './source.js';
import { BODY, notice, textButton, type ViewerModel } from './model.js';
import '../../features/artifacts/strings.js';

/** A frame that has loaded but does not reply within this time cannot run scripts. */
const ANSWER_MS = 4000;
/** A longer page or drawing is checked in short tasks, unless the code for that cannot load. */
const LARGE_LENGTH = 100_000;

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

function renderInert({ blockedImages = [], frame, picture }: InertPreview, src: string, model: ViewerModel): unknown {
  const { context, change } = model;
  const { t } = context;
  if (!frame && !picture) return html`${notice(t('viewFailed', { detail: t('tooCostly') }))}${renderSource(model)}`;
  const hosts = formatList(t, new Set(blockedImages.flatMap((url) => hostOf(url) ?? [])));
  const load = (): void => {
    for (const url of blockedImages) context.loadedImages.add(url);
    change({}, BODY);
  };
  return html`${hosts && notice(t('blockedImages', { hosts }), textButton(t('loadImages'), load))}${frame ? renderFrame(frame, src, model) : picture}`;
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
  const isSrcBroken = sandboxSrc === state.failedSrc;
  const src = isSrcBroken ? '' : sandboxSrc;
  const status = isSrcBroken
    ? 'sandboxFailed'
    : runs
      ? state.isBlocked
        ? 'scriptsBlocked'
        : 'scriptsOn'
      : 'scriptsOff';
  const run = textButton(t(runs ? 'restartPage' : 'runScripts'), () => change({ run: { content } }));
  const loadable = content.length > LARGE_LENGTH ? lookup('services', 'largePreview') : undefined;
  const large = prefetch(loadable);
  const isPaced = Boolean(large ?? (loadable && !hasFailed(loadable)));
  const inert = (): unknown => {
    const draw = (preview: InertPreview): unknown => renderInert(preview, src, model);
    const working = html`<p class="empty">${t('working')}</p>`;
    return isPaced ? (large?.render(model, draw, working) ?? working) : draw(inertPreview(model));
  };
  return html`${mayRun && (runs || scripts !== 'allow') ? notice(t(status), run) : nothing}${guard(
    [content, kind, src, ...(runs ? [state.run] : [context, context.loadedImages.size, large, isPaced])],
    () => (runs ? renderFrame(runningPage(content), src, model) : inert()),
  )}`;
}

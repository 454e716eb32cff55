import { asRecord, lookup } from '../../toolkit/core.js';
import {
  drawView,
  formatList,
  inputStyles,
  type PartContext,
  partToggle,
  revealInvisibles,
  titleOfCall,
  whenLoaded,
} from '../../toolkit/messages.js';
import { html, iconButton, nothing, type View } from '../../toolkit/ui.js';
import { App } from './app.js';
import { styles } from './app.styles.js';
import { sharedText } from './model-context.js';
import type { SessionWithOptions } from './proxied-server.js';
import { type AppPart, mayStart, sourceOf, withoutApp } from './source.js';
import './strings.js';

const MAX_NAMED_HOSTS = 5;

/** By the signal of each stay of the view in the page. */
const stays = new WeakMap<AbortSignal, { app?: App }>();

function stayOf({ signal, session, redraw }: PartContext): { app?: App } {
  let stay = stays.get(signal);
  if (stay) return stay;
  stays.set(signal, (stay = {}));
  // After a reload, the part is there before its server has answered.
  if (session) signal.addEventListener('abort', session.toolbox.subscribe(redraw));
  return stay;
}

const titleOf = (part: AppPart, { t, session }: PartContext): string =>
  part.type === 'tool' ? titleOfCall(part, t, session) : t('app');

/** A server has no group until the code that connects to it has loaded. */
function isConnecting({ toolbox: { groups }, mcp, mcpServers }: SessionWithOptions): boolean {
  return groups.length ? groups.some(({ status }) => status === 'connecting') : Boolean(mcp || mcpServers?.length);
}

const isAsking = (part: AppPart): boolean => part.type === 'tool' && part.status === 'waiting_confirmation';

/** The input and the result, as any call or data has them. */
function renderPlain(part: AppPart, context: PartContext): unknown {
  // An approval shows the input itself.
  if (isAsking(part)) return nothing;
  return whenLoaded(lookup('services', 'details'), context.t, ({ call, data }) => {
    if (part.type === 'tool') return drawView(call, { ...part, output: withoutApp(part.output) }, context);
    const { toolInput, result } = asRecord(part.data);
    return drawView(data, { ...part, data: { toolInput, result: withoutApp(result) } }, context);
  });
}

function renderDetails(app: App, context: PartContext): unknown {
  const shared = sharedText(context);
  return html`${renderPlain(app.part, context)}
    ${shared ? html`<dl><dt>${context.t('appShares')}</dt><dd><div dir="auto">${revealInvisibles(shared)}</div></dd></dl>` : nothing}
    ${app.calls.renderRules(context)}`;
}

function focusLastButton({ target }: Event): void {
  [...((target as Element).parentElement?.querySelectorAll<HTMLElement>('.button, .icon-button') ?? [])]
    .at(-1)
    ?.focus();
}

function renderRunning(app: App, context: PartContext): unknown {
  const { t } = context;
  const { part, stage, prompts, policy } = app;
  const { isFull } = stage;
  const title = titleOf(part, context);
  const details = partToggle(context, 'app-details');
  const refused = policy?.refused.length
    ? t('appRefusedHosts', { hosts: formatList(t, policy.refused.slice(0, MAX_NAMED_HOSTS)) })
    : '';
  const onKey = (event: KeyboardEvent): void => {
    if (!isFull || event.key !== 'Escape') return;
    // The launcher would close on the same key.
    event.preventDefault();
    event.stopPropagation();
    app.setFull(false);
  };
  // Tab goes round in full screen, since all else lies hidden behind the app.
  const edge = (wrap: (event: Event) => void): unknown =>
    html`<span tabindex=${isFull ? 0 : nothing} @focus=${wrap}></span>`;
  // A question is about to go, and focus must not go with it.
  const keepFocus = ({ target }: Event): unknown =>
    setTimeout(() => (target as Element).isConnected || (!document.body.matches(':focus-within') && app.focus()));
  return html`<div><div class="app" role=${isFull ? 'dialog' : nothing} aria-label=${isFull ? title : nothing} @keydown=${onKey}>
    ${edge(focusLastButton)}${stage.element}
    <div class="app-bar">
      <bdi class="truncate">${isFull ? title : t('app')}</bdi>
      <span class="muted truncate" >${!policy ? t('connecting') : sharedText(context) ? t('appShares') : ''}</span>
      ${isFull ? nothing : iconButton(t('details'), 'info', details.flip, details.isOn)}
      ${app.mayFillScreen ? iconButton(t(isFull ? 'appExitFullScreen' : 'appFullScreen'), isFull ? 'close' : 'expand', () => app.setFull(!isFull)) : nothing}
    </div>
    ${refused ? html`<p class="app-refused muted">${refused}</p>` : nothing}
    <div class="app-questions" @click=${keepFocus}>${isAsking(part) ? nothing : prompts.render(context)}</div>
    ${edge(() => app.focus())}
  </div></div>${details.isOn ? renderDetails(app, context) : nothing}`;
}

function renderNotice(text: string, button?: [label: string, act: () => void]): unknown {
  return html`<p class="app-notice muted"><span>${text}</span>${button ? html`<button type="button" class="button outlined" @click=${button[1]}>${button[0]}</button>` : nothing}</p>`;
}

function renderApp(part: AppPart, context: PartContext): unknown {
  const { session, t, state, redraw } = context;
  const stay = stayOf(context);
  const plain = (): unknown => renderPlain(part, context);
  const scripts = session?.artifactScripts?.trim().toLowerCase();
  const source = session && scripts !== 'deny' ? sourceOf(part, session) : undefined;
  if (stay.app?.source.id !== source?.id) {
    stay.app?.close();
    stay.app = undefined;
  }
  if (!session || scripts === 'deny') return plain();
  if (!source) return html`${renderNotice(t(isConnecting(session) ? 'connecting' : 'appNoServer'))}${plain()}`;
  if (!stay.app && !mayStart(part, source, session)) return plain();
  const open = (): void => {
    stay.app = undefined;
    state.opened = source.id;
    redraw();
  };
  // As with an artifact's Run, the press applies only to the code that was there.
  if (source.embedded && scripts !== 'allow' && state.opened !== source.id)
    return html`${renderNotice(t('appInResult'), [t('appOpen'), open])}${plain()}`;

  const app = (stay.app ??= new App(part, source, context, session, titleOf(part, context)));
  app.update(part, source, context);
  if (!app.problem) return renderRunning(app, context);
  return html`${renderNotice(t(app.problem), [t(app.problem === 'appClosed' ? 'appOpen' : 'retry'), open])}${renderDetails(app, context)}`;
}

export default {
  styles: [inputStyles, styles],
  render(part, context) {
    if (part.type === 'tool') return renderApp(part, context);
    return asRecord(part.data).resourceUri
      ? html`<div class="card"><div class="body app-body">${renderApp(part, context)}</div></div>`
      : undefined;
  },
} satisfies View<AppPart, PartContext>;

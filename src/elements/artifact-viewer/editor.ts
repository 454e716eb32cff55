import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { ArtifactDraft } from '../../session/view-state.js';
import { BODY, notice, textButton, type ViewerModel } from './model.js';
import '../../features/artifacts/strings.js';

export function startEditing({ artifact, versions, state, change }: ViewerModel): void {
  const draft = { text: artifact.content.replace(/\r\n?/g, '\n'), base: artifact, latest: versions.at(-1) ?? artifact };
  change({ draft: state.draft ?? draft }, 'textarea');
}

/** A text field knows only LF, so the line ends of the original are put back. */
const contentOf = ({ text, base }: ArtifactDraft): string =>
  text === base.content.replace(/\r\n?/g, '\n')
    ? base.content
    : text.replaceAll('\n', /\r\n?|\n/.exec(base.content)?.[0] ?? '\n');

export function renderEditor(
  draft: ArtifactDraft,
  { versions, title, context: { t }, change, save }: ViewerModel,
): TemplateResult {
  const latest = versions.at(-1);
  const isBehind = latest?.version !== draft.latest.version || latest.content !== draft.latest.content;
  const close = (): void => change({ draft: undefined }, BODY);
  const submit = (): void => {
    draft.asked = contentOf(draft);
    if (draft.asked === latest?.content || save(draft.asked)) close();
  };
  const handleKeydown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit();
  };
  return html`<textarea part="editor" class="source" aria-label=${title} spellcheck="false" .value=${live(draft.text)}
      @input=${({ target }: Event) => (draft.text = (target as HTMLTextAreaElement).value)} @keydown=${handleKeydown}></textarea>${notice(
        isBehind ? t('newerVersion') : t('editingVersion', { version: draft.base.version }),
        [textButton(t('cancelEdit'), close), textButton(t('saveEdit'), submit, 'primary')],
      )}`;
}

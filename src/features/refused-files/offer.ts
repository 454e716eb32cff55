import { html } from 'lit';
import { formatList, isRepeatClick, type Services } from '../../toolkit/messages.js';
import './strings.js';
import { isAboutSize, suspectsOf } from './suspects.js';

export default {
  offer(error, store, t, retry) {
    const suspects = suspectsOf(error, store.getSnapshot().messages);
    if (!suspects.length) return undefined;
    const names = formatList(t, new Set(suspects.map(({ file }) => t('quotedFile', { name: file.name || t('file') }))));
    const remove = (event: Event): void => {
      if (isRepeatClick(event)) return;
      for (const { messageId, file } of suspects)
        store.apply({ type: 'file-remove', messageId, url: file.url, note: t('fileRemoved') });
      retry();
    };
    // Retry cannot mend a message that is too large.
    const isTooLarge = isAboutSize(error);
    const reason = t(isTooLarge ? 'filesTooLarge' : 'filesRefused', { names });
    return {
      text: error.params ? reason : `${reason}\n${error.message}`,
      button: html`<button type="button" class="button ${isTooLarge ? 'primary' : 'outlined'}" @click=${remove}>${t('removeFiles', { count: suspects.length })}</button>`,
    };
  },
} satisfies Services['refusedFiles'];

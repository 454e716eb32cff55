// Registers the two languages that every eager entry has.
import { register } from '../../core/registry/registry.js';
import english from '../../ui/strings/english.js';
import zhHans from '../../ui/strings/locales/zh-hans.js';

register(english, { fallback: true });
register({ strings: { 'zh-Hans': zhHans } }, { fallback: true });

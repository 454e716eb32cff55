import { inheritedLanguage } from './inherited-language.js';

const KEYS = ['chat', 'loadFailed', 'retry'] as const;

/** Copies from the tables, which a test holds them to. */
const TEXTS: Record<string, string[]> = {
  en: ['Chat', 'This part could not be loaded.', 'Retry'],
  zh: ['在线咨询', '无法加载这部分内容。', '重试'],
  ar: ['الدردشة', 'تعذّر تحميل هذا الجزء.', 'إعادة المحاولة'],
  de: ['Chat', 'Dieser Teil konnte nicht geladen werden.', 'Erneut versuchen'],
  es: ['Chat', 'No se pudo cargar esta parte.', 'Reintentar'],
  fr: ['Chat', 'Impossible de charger cette partie.', 'Réessayer'],
  ja: ['チャット', 'この部分を読み込めませんでした。', '再試行'],
  ko: ['채팅', '이 부분을 불러오지 못했습니다.', '다시 시도'],
  'zh-Hant': ['線上對談', '無法載入這部分內容。', '重試'],
};

declare module '../../core/registry/registry.js' {
  interface Services {
    /** Only the lazy entry registers it. The others have their tables from the start. */
    earlyStrings: { earlyStrings: typeof earlyStrings };
  }
}

export type EarlyTranslate = (key: (typeof KEYS)[number]) => string;

/** The few strings that show before any table has loaded: the name of a closed launcher, and the notice of a failed load. */
export function earlyStrings(element: Element): EarlyTranslate {
  const lang = inheritedLanguage(element).trim().toLowerCase();
  const texts = TEXTS[/^zh.(hant|tw|hk|mo|cht)/.test(lang) ? 'zh-Hant' : (/^[a-z]{2}(?![a-z])/.exec(lang)?.[0] ?? '')];
  return (key) => (texts ?? TEXTS.en)?.[KEYS.indexOf(key)] ?? '';
}

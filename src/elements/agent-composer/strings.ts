import { FILE_ERRORS } from '../../core/files/errors.js';
import { register } from '../../core/registry/registry.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  ...FILE_ERRORS,
  attachments: 'Attachments',
  retryFile: 'Retry {name}',
};

const zhHans: Translation<typeof en> = {
  file_type: '“{name}”不是可添加的文件类型。',
  file_too_large: '“{name}”超过了 {size} {unit} 的大小上限。',
  file_encoding: '无法读取“{name}”中的文字。请另存为 UTF-8 编码后重新添加。',
  file_empty: '“{name}”是空文件或文件夹。',
  file_failed: '无法添加“{name}”：{detail}',
  attachments: '附件',
  retryFile: '重试 {name}',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    files: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

import { defineErrors, register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const errors = {
  acp_auth_required: 'The agent needs you to sign in. Do that in its own program, then try again.',
  acp_file: 'The agent cannot read files like {name}.',
};

const en = { ...errors, acpMode: 'Mode', acpModel: 'Model' };

const zhHans: Translation<typeof en> = {
  acp_auth_required: '智能体需要你登录。请在它自己的程序中登录，然后重试。',
  acp_file: '智能体无法读取 {name} 这类文件。',
  acpMode: '模式',
  acpModel: '模型',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    acp: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

/** What went wrong with an ACP agent. */
export const acpError = defineErrors({
  ...errors,
  acp_version: 'The agent speaks version {version} of ACP, and this page version 1.',
});

import { defineErrors, register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  a2a_auth_required: 'The agent needs you to sign in or grant access. When you have, send a message to go on.',
  a2a_rejected: 'The agent declined this task.',
};

const zhHans: Translation<typeof en> = {
  a2a_auth_required: '智能体需要你登录或授权。完成后，发送一条消息即可继续。',
  a2a_rejected: '智能体拒绝了此任务。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    a2a: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

/** What went wrong with an A2A agent. */
export const a2aError = defineErrors({
  ...en,
  a2a_card: 'The agent card names no JSON-RPC endpoint for A2A 1.0 or 0.3.',
  a2a_reply: 'The reply is not A2A’s JSON-RPC. It starts with: {excerpt}',
});

/** The same for a fault of the setup, whose cause is for the developer and not for the reader. */
export const setupError: typeof a2aError = (...given) => ({ ...a2aError(...given), key: 'wrong_protocol' });

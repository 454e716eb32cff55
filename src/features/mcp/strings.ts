import { defineErrors, register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  mcp_unreachable: 'Could not reach the MCP server.',
  mcp_session: 'The MCP server is not set up for this page.',
  mcp_pages: 'The MCP server’s list of tools has over {limit} pages.',
  mcp_sign_in: 'Sign in to use this server.',
  mcp_sign_in_failed: 'Could not sign in.',
  mcp_popup: 'Allow pop-ups for this page, then sign in again.',
  signInTo: 'Sign in to {host}',
};

const zhHans: Translation<typeof en> = {
  mcp_unreachable: '无法连接到 MCP 服务器。',
  mcp_session: 'MCP 服务器尚未针对此页面完成设置。',
  mcp_pages: 'MCP 服务器的工具列表超过了 {limit} 页。',
  mcp_sign_in: '请先登录，再使用此服务器。',
  mcp_sign_in_failed: '登录失败。',
  mcp_popup: '请允许此页面打开弹出式窗口，然后重新登录。',
  signInTo: '登录 {host}',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    mcp: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

/** What went wrong with an MCP server, in words for a developer. */
export const mcpError = defineErrors({
  ...en,
  mcp_sign_in: 'The user has to sign in to the MCP server first.',
  mcp_sign_in_failed: 'Could not sign in to the MCP server: {detail}',
  mcp_unreachable: 'Could not reach the MCP server. Check its exact URL, and that it allows this page (CORS).',
  mcp_session: 'The MCP server must expose the header Mcp-Session-Id to this page (CORS).',
});

import { defineErrors, register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  mcp_unreachable: 'Could not reach the MCP server.',
  mcp_session: 'The MCP server is not set up for this page.',
  mcp_pages: 'The MCP server’s list of tools has over {limit} pages.',
};

const zhHans: Translation<typeof en> = {
  mcp_unreachable: '无法连接到 MCP 服务器。',
  mcp_session: 'MCP 服务器尚未针对此页面完成设置。',
  mcp_pages: 'MCP 服务器的工具列表超过了 {limit} 页。',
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
  mcp_unreachable: 'Could not reach the MCP server. Check its exact URL, and that it allows this page (CORS).',
  mcp_session: 'The MCP server must expose the header Mcp-Session-Id to this page (CORS).',
});

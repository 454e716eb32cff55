import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  noTools: 'Tools that the agent can use will appear here.',
  serverTools: 'On the agent’s server',
  mcpServer: 'MCP server',
  mcpFailed: 'An MCP server is not connected',
  serverHasNoTools: 'This server offers no tools.',
  signIn: 'Sign in',
  signOut: 'Sign out',
  detailsOf: 'Details of {title}',
  parameters: 'Parameters',
  requiredParameter: 'required',
};

const zhHans: Translation<typeof en> = {
  noTools: '智能体可用的工具将显示在这里。',
  serverTools: '服务端工具',
  mcpServer: 'MCP 服务器',
  mcpFailed: '有 MCP 服务器未连接',
  serverHasNoTools: '此服务器未提供工具。',
  signIn: '登录',
  signOut: '退出登录',
  detailsOf: '“{title}”的详情',
  parameters: '参数',
  requiredParameter: '必填',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    pageTools: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

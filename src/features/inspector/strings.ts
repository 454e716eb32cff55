import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  log: 'Event log',
  logEmpty: 'Requests and events will appear here.',
  logDropped: 'Older entries dropped: {count}',
  logEarlier: 'Show earlier',
  logLatest: 'Show latest',
  logSearch: 'Search',
  logFilter: 'Filter',
  logAll: 'All',
  logRequests: 'Requests',
  logRequest: 'Request',
  logRuns: 'Runs',
  logState: 'State',
  logUnread: 'No event',
  logStatus: 'Status',
  logModel: 'Model',
  logTokens: 'Tokens in / out',
  logFirstToken: 'First token',
  logSpeed: 'Tokens per second',
  logExport: 'Export recording',
  logOpen: 'Open recording',
  logReplay: 'Replay',
  logEndReplay: 'End replay',
  logBadFile: 'This file is not a recording that can be replayed.',
};

const zhHans: Translation<typeof en> = {
  log: '事件日志',
  logEmpty: '请求和事件将显示在这里。',
  logDropped: '已丢弃 {count} 条较早的记录',
  logEarlier: '显示更早的记录',
  logLatest: '显示最新记录',
  logSearch: '搜索',
  logFilter: '筛选',
  logAll: '全部',
  logRequests: '请求',
  logRequest: '请求',
  logRuns: '运行',
  logState: '状态数据',
  logUnread: '无事件',
  logStatus: '状态',
  logModel: '模型',
  logTokens: '输入 / 输出 token',
  logFirstToken: '首 token 用时',
  logSpeed: '每秒 token',
  logExport: '导出录制',
  logOpen: '打开录制',
  logReplay: '回放',
  logEndReplay: '结束回放',
  logBadFile: '此文件不是可回放的录制。',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    inspector: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

import type { Strings } from './en.js';
import { markdownZhHans } from './markdown.js';

export const zhHans: Strings = {
  agent: '智能体报告了错误，但没有说明原因。',
  network: '无法连接到智能体。请检查网络连接，并确认服务器允许此页面访问（CORS）。',
  http: '服务器返回了 HTTP {status}。',
  html_reply: '服务器返回的是 HTML 页面，而不是事件流。请检查地址，或重新登录。',
  not_a_stream: '响应不是事件流，其开头为：{excerpt}',
  wrong_protocol: '响应使用了其他协议。请设置 protocol="{protocol}"。',
  cut_off: '回答尚未完成，连接就已断开。',
  bad_frame: '服务器发送了损坏的事件，不是有效的 JSON：{excerpt}',
  event_too_large: '单个事件超过了 {megabytes} MB 的大小上限（eventSize）。',
  too_deep: 'JSON 嵌套超过了 {limit} 层的上限（jsonDepth）。',
  no_agent: '尚未设置智能体。请为元素提供 src 或 agent 属性。',
  unknown_protocol: '不存在协议“{protocol}”。可用的协议：{known}。',
  bad_request: '无法准备请求：{detail}',
  not_waiting: '没有 ID 为“{id}”的待答复项。',
  not_editable: '此调用的输入不可编辑。',
  ...markdownZhHans,
  copy: '复制',
  copied: '已复制',
  copyFailed: '复制失败',
  download: '下载',
  image: '图片',
  loadImage: '加载图片',
  imageFailed: '加载失败',
};

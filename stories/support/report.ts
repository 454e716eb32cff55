// The content that the stories share: an agent that writes a weekly support report.
import type { Json } from '../../src/entries/core.js';

export interface Report {
  prompt: string;
  reasoning: string;
  opening: string;
  task: string;
  steps: [query: string, write: string, send: string];
  queryTitle: string;
  findings: string;
  title: string;
  document: string;
  emailTitle: string;
  impact: string;
  sent: string;
  notSent: string;
}

export const ticketQuery: Json = { period: 'last 7 days', group_by: 'topic' };
export const ticketCounts: Json = { total: 412, topics: { billing: 168, sign_in: 131, exports: 113 } };

export function emailOf({ title }: Report): Json {
  return { to: 'team@example.com', subject: title, attachment: 'support-report.md' };
}

export const english: Report = {
  prompt: 'Write this week’s support report and email it to the team',
  reasoning: 'The report needs ticket counts by topic. Email leaves the workspace, so I should ask before sending.',
  opening: 'I’ll start with the tickets from the **last seven days**.',
  task: 'Weekly support report',
  steps: ['Count tickets by topic', 'Write the report', 'Email the team'],
  queryTitle: 'Query tickets',
  findings: `There were **412 tickets**, and billing was the only topic that grew.

| Topic | Tickets | Change |
| --- | ---: | ---: |
| Billing | 168 | +24% |
| Sign-in | 131 | −9% |
| Exports | 113 | −2% |
`,
  title: 'Support report, week 12',
  document: `# Support report, week 12

We received **412 tickets**. The median first reply took 38 minutes.

## What changed

- **Billing** rose by 24% after the new invoice layout went out on Tuesday.
- **Sign-in** fell by 9% now that reset links last an hour.

## Next week

1. Put the tax number back on the first page of invoices.
2. Add a help article on exporting more than 10,000 rows.
`,
  emailTitle: 'Send email',
  impact: 'The report goes to everyone on the team list. An email cannot be recalled.',
  sent: 'The report is on its way to `team@example.com`.',
  notSent: 'I have not sent it. You can still copy or download the report.',
};

export const chinese: Report = {
  prompt: '写一份本周的客服周报，并发邮件给团队',
  reasoning: '周报需要按主题统计工单。邮件发出后无法撤回，发送前应先征得同意。',
  opening: '我先查询**最近七天**的工单。',
  task: '客服周报',
  steps: ['按主题统计工单', '撰写周报', '发邮件给团队'],
  queryTitle: '查询工单',
  findings: `本周共有 **412 张工单**，只有账单类在增长。

| 主题 | 工单数 | 环比 |
| --- | ---: | ---: |
| 账单 | 168 | +24% |
| 登录 | 131 | −9% |
| 导出 | 113 | −2% |
`,
  title: '第 12 周客服周报',
  document: `# 第 12 周客服周报

本周共收到 **412 张工单**，首次回复时间的中位数为 38 分钟。

## 主要变化

- 周二上线新版账单后，**账单**类工单增加了 24%。
- 重置链接的有效期延长到一小时后，**登录**类工单减少了 9%。

## 下周计划

1. 把税号放回账单首页。
2. 补充一篇关于导出超过一万行数据的帮助文章。
`,
  emailTitle: '发送邮件',
  impact: '周报将发给团队列表中的所有人，发出后无法撤回。',
  sent: '周报已发送至 `team@example.com`。',
  notSent: '邮件没有发送。你仍然可以复制或下载周报。',
};

export const arabic: Report = {
  prompt: 'اكتب تقرير الدعم لهذا الأسبوع وأرسله إلى الفريق',
  reasoning: 'يحتاج التقرير إلى عدد التذاكر حسب الموضوع. لا يمكن استرجاع البريد، لذا سأستأذن قبل إرساله.',
  opening: 'سأبدأ بتذاكر **الأيام السبعة الأخيرة**.',
  task: 'تقرير الدعم الأسبوعي',
  steps: ['عدّ التذاكر حسب الموضوع', 'كتابة التقرير', 'مراسلة الفريق'],
  queryTitle: 'البحث في التذاكر',
  findings: `وصلت **412 تذكرة**، ولم ترتفع إلا تذاكر الفوترة.

| الموضوع | التذاكر |
| --- | --- |
| الفوترة | 168 |
| تسجيل الدخول | 131 |
| التصدير | 113 |
`,
  title: 'تقرير الدعم، الأسبوع 12',
  document: `# تقرير الدعم، الأسبوع 12

تلقينا **412 تذكرة**، وكان وسيط زمن الرد الأول 38 دقيقة.

## ما الذي تغيّر

- ارتفعت تذاكر **الفوترة** بعد إطلاق تصميم الفاتورة الجديد.
- انخفضت تذاكر **تسجيل الدخول** بعد تمديد صلاحية الروابط.

> أعيدوا الرقم الضريبي إلى الصفحة الأولى من الفاتورة.
`,
  emailTitle: 'إرسال بريد',
  impact: 'سيصل التقرير إلى جميع أعضاء الفريق، ولا يمكن استرجاعه.',
  sent: 'التقرير في طريقه إلى `team@example.com`.',
  notSent: 'لم أرسل التقرير. ما زال بإمكانك نسخه أو تنزيله.',
};

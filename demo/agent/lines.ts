// What the scripted model says.
import { WORDS } from '../page/words.js';

const FENCE = '```';

const EMBED = `${FENCE}html
<script type="module" src="agent-ui-elements.js"></script>
<agent-chat src="/api/chat" protocol="ai-sdk"></agent-chat>
${FENCE}`;

const RETRY = `${FENCE}ts
const result = await chat.send('Hello');
if (result.status === 'failed') await chat.retry();
${FENCE}`;

const flow = (labels: string[]): string =>
  `${FENCE}mermaid\nflowchart LR\n${labels.map((label, index) => `  n${index}[${label}]`).join(' -->')}\n${FENCE}`;

export const english = {
  next: (index: number): string => `\n\nNext, try “${WORDS.en.prompts[index] ?? 'Show me some Markdown'}”.`,
  willSearch: 'I’ll look that up in the manual.',
  found: (count: number, list: string): string =>
    `The manual covers this in ${count === 1 ? 'one place' : `${count} places`}:\n\n${list}`,
  foundNothing:
    'The manual has nothing on that. I follow a script, so try a topic such as **images** or **approvals**, or ask for a report, a mail, a failure or some Markdown.',

  willPlan: 'I’ll read up first, then write it down.',
  planTitle: 'Report on adding the chat to a site',
  planSteps: ['Find out which backends it speaks to', 'Check what it needs from the page', 'Write the report'],
  reportTitle: 'Adding the chat to a site',
  report: (list: string): string => `# Adding the chat to a site

It takes **one script tag and one element**, pointed at the agent that you already have.

${EMBED}

## Choosing a protocol

| Your backend | \`protocol\` | An approval is answered |
| --- | --- | --- |
| AI SDK, LangChain | \`ai-sdk\` | in the next request |
| AG-UI | \`ag-ui\` | by resuming the run |
| Your own | \`agent-runtime\` | at \`confirm-src\` |

## Before you ship

- [x] Serve the bundle from your own site
- [ ] Keep API keys on the server
- [ ] List trusted image hosts in \`image-hosts\`

## From the manual

${list}
`,
  reported:
    'The report is ready. In short: **copy one file, add one element**, and set `protocol` to match your backend.',

  willMail: 'Here is the mail. It goes only if you approve it.',
  mailImpact: 'Writes this mail to the local outbox, demo/outbox. Nothing leaves this machine.',
  mail: {
    subject: 'The agent chat is ready to try',
    body: 'Hello,\n\nThe chat is running on my machine. It streams answers, shows each tool call and asks before it acts.\n\nRun npm start to try it.',
  },
  mailed: (file: string): string => `Sent. It is in the outbox as \`${file}\`.`,
  notMailed: 'All right, the mail was **not sent**.',

  beforeFailure: 'This answer will break off on purpose, so that you can see that whatever arrived is',
  failure: 'The model is overloaded. Try again in a moment.',
  recovered: `This time it went through. Your own code can do the same:\n\n${RETRY}`,

  showcase: `## What streams well

A model that picks each token with probability $p_i$ has this perplexity:[^1]

$$
\\mathrm{PPL} = \\exp\\left(-\\frac{1}{n}\\sum_{i=1}^{n} \\ln p_i\\right)
$$

> [!TIP]
> Prices such as $5-$10 and types such as List<T> stay as they were written.

${RETRY}

${flow(['Agent', 'Store', 'Elements'])}

[^1]: Lower is better.`,
};

export type Lines = typeof english;

export const chinese: Lines = {
  next: (index) => `\n\n接下来可以试试“${WORDS['zh-CN'].prompts[index] ?? '展示公式和图表'}”。`,
  willSearch: '我先查一下手册。',
  found: (count, list) => `手册（英文）中有 ${count} 处相关内容：\n\n${list}`,
  foundNothing:
    '手册中没有相关内容。我按脚本作答，可以问**“图片”**或**“审批”**，也可以让我写报告、发邮件、演示故障或展示公式。',

  willPlan: '我先查资料，再整理成文。',
  planTitle: '撰写网站接入报告',
  planSteps: ['了解支持哪些后端', '确认对页面的要求', '撰写报告'],
  reportTitle: '在网站中接入对话',
  report: (list) => `# 在网站中接入对话

只需**一个脚本标签和一个元素**，指向你现有的智能体即可。

${EMBED}

## 选择协议

| 你的后端 | \`protocol\` | 审批的答复方式 |
| --- | --- | --- |
| AI SDK、LangChain | \`ai-sdk\` | 随下一次请求发送 |
| AG-UI | \`ag-ui\` | 恢复运行 |
| 自行实现 | \`agent-runtime\` | 发送到 \`confirm-src\` |

## 上线之前

- [x] 从自己的站点提供脚本
- [ ] 把 API 密钥留在服务端
- [ ] 在 \`image-hosts\` 中列出可信的图片域名

## 手册摘录

${list}
`,
  reported: '报告写好了。**简而言之：**复制一个文件，添加一个元素，再把 `protocol` 设为后端所用的协议。',

  willMail: '邮件如下，你批准后才会发出。',
  mailImpact: '这封邮件只会写入本地发件箱 demo/outbox，不会离开这台电脑。',
  mail: {
    subject: '智能体对话可以试用了',
    body: '你好：\n\n对话组件已在我的电脑上运行。它会流式显示回答和每一次工具调用，并在执行操作前征求同意。\n\n运行 npm start 即可试用。',
  },
  mailed: (file) => `已发送，邮件保存在发件箱的 \`${file}\` 中。`,
  notMailed: '好的，邮件**没有发送**。',

  beforeFailure: '这条回答会故意中断，你可以看到已经收到的内容都会',
  failure: '模型负载过高，请稍后重试。',
  recovered: `这次成功了。你的代码也可以这样做：\n\n${RETRY}`,

  showcase: `## 流式显示的效果

若模型以概率 $p_i$ 选出每个词元，其**困惑度（perplexity）**为：[^1]

$$
\\mathrm{PPL} = \\exp\\left(-\\frac{1}{n}\\sum_{i=1}^{n} \\ln p_i\\right)
$$

> [!TIP]
> $5-$10 这样的价格和 List<T> 这样的类型都会保持原样。

${RETRY}

${flow(['智能体', '事件存储', '元素'])}

[^1]: 越低越好。`,
};

export const linesFor = (prompt: string): Lines => (/\p{sc=Han}/u.test(prompt) ? chinese : english);

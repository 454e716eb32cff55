// What the scripted model says.

const FENCE = '```';

const RETRY = `${FENCE}ts
const result = await chat.send('Hello');
if (result.status === 'failed') await chat.retry();
${FENCE}`;

const flow = (labels: string[]): string =>
  `${FENCE}mermaid\nflowchart LR\n${labels.map((label, index) => `  n${index}[${label}]`).join(' -->')}\n${FENCE}`;

export const english = {
  willSearch: 'I’ll look that up in the manual.',
  found: (count: number, list: string): string =>
    `The manual covers this in ${count === 1 ? 'one place' : `${count} places`}:\n\n${list}`,
  foundNothing:
    'The manual has nothing on that. I follow a script, so try a topic such as **images** or **approvals**, or type `/` to see all that I can do.',

  thoughts:
    'The manual will say how the library is meant to be built, but not how large each part is. So I should read first and draft from that, then count the source and put the real figures in.',
  willPlan: 'I’ll read the manual, then check it against the source.',
  planSteps: [
    'Read the manual',
    'Draft the report',
    'Measure the source and chart it',
    'Add the figures to the report',
  ],
  chartTitle: 'Lines of code by layer',
  columns: ['Layer', 'Files', 'Lines of code'],
  reportTitle: 'How the library is built',
  report: (findings: string, notes: string): string =>
    `# How the library is built\n\n## Size\n\n${findings}\n\n## From the manual\n\n${notes}\n`,
  notMeasured: 'Not measured yet.',
  size: (total: string, largest: string, share: number): string =>
    `The source has **${total} lines** of TypeScript. The largest layer is \`${largest}\`, with ${share}% of them.`,
  reported: (size: string, cited: string): string =>
    `The chart and the report are ready. ${size} The manual adds:\n\n${cited}\n\nYour turn: **edit the report** and save it, then say “Mail the report”.`,
  readEdit: (added: number, removed: number): string =>
    `I read your version of the report. It has ${added} new ${added === 1 ? 'line' : 'lines'}, and drops ${removed || 'none'} of mine.`,
  offerMail: 'Say “Mail the report”, and I’ll send your version.',

  willMail: 'Here is the mail. It goes only if you approve it.',
  mailImpact: 'Writes this mail to the local outbox, demo/outbox. Nothing leaves this machine.',
  mail: {
    subject: 'The agent chat is ready to try',
    body: 'Hello,\n\nThe chat is running on my machine. It streams answers, shows each tool call and asks before it acts.\n\nRun npm start to try it.',
  },
  mailed: (to: string, file: string): string => `Sent to \`${to}\`. It is in the outbox as \`${file}\`.`,
  notMailed: 'All right, the mail was **not sent**.',
  maybeMailed:
    'You approved the mail, but its result never reached me, so it **may have been sent**. Look in `demo/outbox` before you send it again.',
  mailFailed: (cause: string): string => `The mail **could not be sent**.\n\n> ${cause}`,
  offerAnotherMail: 'If you want another mail, tell me its address.',
  gaveUp: 'That step failed, so I stopped here. Its card says why.',

  willTest: 'This sample project exists only in memory, so nothing runs on your machine. First, the test.',
  willEdit: (name: string): string => `\`${name}\` is too pale to read on white. A darker grey should pass.`,
  editImpact: 'Changes a sample file in memory. No file on this machine is touched.',
  fixed: '**The test passes now.** Every colour has a contrast of at least 4.5 on white.',
  stillFails: 'The file is changed, but **the test still fails**. The terminal says why.',
  notEdited: 'All right, the file is **unchanged**, so the test still fails.',
  alreadyPasses: 'The test already passes. Start a new conversation to get the broken project back.',

  willDelegate: 'I’ll give each of them one question. Open a row to watch that researcher work.',
  tasks: ['Find out how approvals work', 'Find out how history is kept'],
  delegated: (list: string): string => `Both have reported back. Start with these:\n\n${list}`,

  willAsk: 'Tell me about your site, and I’ll write the two tags that it needs.',
  form: {
    protocol: 'Protocol',
    address: 'Address of your agent',
    persist: 'Keep conversations',
    launcher: 'Open from a button in the corner',
    submit: 'Write my tags',
  },
  noForms: 'This protocol cannot carry a form. Choose **AG-UI** or **AI SDK** above to see it.',
  tags: (code: string): string => `Put this in your page, beside the built files:\n\n${FENCE}html\n${code}\n${FENCE}`,

  willWait: (seconds: number): string =>
    `I’ll do nothing for ${seconds} seconds. Meanwhile:\n\n- **Send a message.** It waits in the queue, where you can edit it, remove it or send it at once.\n- **Type \`/\`** to see the commands.`,
  waited: 'Time is up. If you queued a message, it goes next.',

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
  willSearch: '我先查一下手册。',
  found: (count, list) => `手册（英文）中有 ${count} 处相关内容：\n\n${list}`,
  foundNothing: '手册中没有相关内容。我按脚本作答，可以问**“图片”**或**“审批”**，也可以输入 `/` 查看我会做的所有事情。',

  thoughts: '手册会说明这个库的设计，但不会说每一部分有多大。所以先查手册、写出初稿，再统计源码，把真实的数字补进去。',
  willPlan: '我先查手册，再用源码核对。',
  planSteps: ['查阅手册', '撰写报告初稿', '统计源码并绘制图表', '把数据补入报告'],
  chartTitle: '各层的代码行数',
  columns: ['层', '文件数', '代码行数'],
  reportTitle: '这个库是如何构建的',
  report: (findings, notes) => `# 这个库是如何构建的\n\n## 规模\n\n${findings}\n\n## 手册摘录（英文）\n\n${notes}\n`,
  notMeasured: '尚未统计。',
  size: (total, largest, share) => `源码共有 **${total} 行** TypeScript。最大的一层是 \`${largest}\`，占 ${share}%。`,
  reported: (size, cited) =>
    `图表和报告都做好了。${size}手册（英文）还提到：\n\n${cited}\n\n轮到你了：**编辑报告**并保存，然后对我说“用邮件发送报告”。`,
  readEdit: (added, removed) => `我读了你修改后的报告：新增 ${added} 行，删去 ${removed} 行。`,
  offerMail: '对我说“用邮件发送报告”，我就发出你的版本。',

  willMail: '邮件如下，你批准后才会发出。',
  mailImpact: '这封邮件只会写入本地发件箱 demo/outbox，不会离开这台电脑。',
  mail: {
    subject: '智能体对话可以试用了',
    body: '你好：\n\n对话组件已在我的电脑上运行。它会流式显示回答和每一次工具调用，并在执行操作前征求同意。\n\n运行 npm start 即可试用。',
  },
  mailed: (to, file) => `已发送给 \`${to}\`，邮件保存在发件箱的 \`${file}\` 中。`,
  notMailed: '好的，邮件**没有发送**。',
  maybeMailed: '你批准了这封邮件，但我没有收到结果，所以它**可能已经发出**。再次发送前，请先查看 `demo/outbox`。',
  mailFailed: (cause) => `邮件**发送失败**。\n\n> ${cause}`,
  offerAnotherMail: '如果还要再发一封，请告诉我收件地址。',
  gaveUp: '这一步失败了，我先停在这里。原因见它的卡片。',

  willTest: '这个示例项目只存在于内存中，不会在你的电脑上运行任何东西。先跑一遍测试。',
  willEdit: (name) => `\`${name}\` 太浅，在白底上看不清。换成深一些的灰色应该就能通过。`,
  editImpact: '只修改内存中的示例文件，不会改动这台电脑上的任何文件。',
  fixed: '**测试通过了**。每种颜色在白底上的对比度都不低于 4.5。',
  stillFails: '文件已修改，但**测试仍未通过**。原因见终端。',
  notEdited: '好的，文件**没有改动**，所以测试仍未通过。',
  alreadyPasses: '测试已经通过了。开始新对话，就能回到有问题的项目。',

  willDelegate: '我给他们每人一个问题。展开任意一行，就能看到那位研究员的工作过程。',
  tasks: ['查清审批是如何进行的', '查清历史记录是如何保存的'],
  delegated: (list) => `两位研究员都回来了。建议先读手册（英文）的这两节：\n\n${list}`,

  willAsk: '说说你的网站，我来写出它需要的两个标签。',
  form: {
    protocol: '协议',
    address: '智能体的地址',
    persist: '保存对话',
    launcher: '通过页面角落的按钮打开',
    submit: '生成代码',
  },
  noForms: '这个协议无法传送表单。请在上方选择 **AG-UI** 或 **AI SDK**。',
  tags: (code) => `把这段代码放进页面，并把构建好的文件放在它旁边：\n\n${FENCE}html\n${code}\n${FENCE}`,

  willWait: (seconds) =>
    `接下来 ${seconds} 秒我什么也不做。你可以趁这时：\n\n- **发一条消息**。它会在队列中等待，你可以编辑、移除或立即发送。\n- **输入** \`/\` 查看命令。`,
  waited: '时间到。如果队列里有消息，接下来就会发出。',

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

const english = {
  greeting: 'What shall we try?',
  prompts: [
    'Research this library and write a report',
    'How are images kept safe?',
    'Mail the team',
    'Show me a failure',
  ],
  scripted: 'A real LangChain agent with real tools, on a scripted model.',
  real: (model: string): string => `A LangChain agent on ${model}.`,
  toolTitles: { measure_source: 'Measure the source', write_artifact: 'Write a document' },
  inspector: 'Inspector',
  protocol: 'Protocol',
  lang: 'Language',
  theme: 'Theme',
  themes: { auto: 'Auto', light: 'Light', dark: 'Dark' },
};

const chinese: typeof english = {
  greeting: '想试试什么？',
  prompts: ['调研这个库并撰写报告', '图片是如何保证安全的？', '给团队发一封邮件', '演示一次故障'],
  scripted: '真实的 LangChain 智能体和工具，模型按脚本作答。',
  real: (model) => `LangChain 智能体，模型为 ${model}。`,
  toolTitles: { measure_source: '统计源码', write_artifact: '撰写文档' },
  inspector: '检查器',
  protocol: '协议',
  lang: '语言',
  theme: '主题',
  themes: { auto: '自动', light: '浅色', dark: '深色' },
};

export const WORDS = { en: english, 'zh-CN': chinese };

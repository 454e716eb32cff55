const english = {
  greeting: 'What shall we try?',
  prompts: ['How are images kept safe?', 'Plan and write a report', 'Mail the team', 'Show me a failure'],
  scripted: 'A real LangChain agent with real tools, on a scripted model.',
  real: (model: string): string => `A LangChain agent on ${model}.`,
  protocol: 'Protocol',
  lang: 'Language',
  theme: 'Theme',
  themes: { auto: 'Auto', light: 'Light', dark: 'Dark' },
};

const chinese: typeof english = {
  greeting: '想试试什么？',
  prompts: ['图片是如何保证安全的？', '制定计划并撰写报告', '给团队发一封邮件', '演示一次故障'],
  scripted: '真实的 LangChain 智能体和工具，模型按脚本作答。',
  real: (model) => `LangChain 智能体，模型为 ${model}。`,
  protocol: '协议',
  lang: '语言',
  theme: '主题',
  themes: { auto: '自动', light: '浅色', dark: '深色' },
};

export const WORDS = { en: english, 'zh-CN': chinese };

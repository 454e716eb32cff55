/** The strings that rendered Markdown adds to the table. */
export const markdownEn = {
  code: 'Code',
};

export const markdownZhHans: typeof markdownEn = {
  code: '代码',
};

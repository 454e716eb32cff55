import { register } from '../../toolkit/core.js';
import type { Translation } from '../../toolkit/ui.js';

const en = {
  artifacts: 'Artifacts',
  chart: 'Chart',
  compareWith: 'Compare with',
  earlierVersion: 'This is an earlier version.',
  incompleteVersion: 'The agent did not finish this version.',
  restoreVersion: 'Restore',
  editArtifact: 'Edit',
  saveEdit: 'Save',
  editingVersion: 'Editing v{version}',
  newerVersion: 'A newer version has come. Your edit will be saved after it.',
  fullScreen: 'Full screen',
  artifactActions: 'More actions',
  runScripts: 'Run',
  restartPage: 'Restart',
  scriptsOff: 'Scripts are off.',
  scriptsOn: 'Scripts run in a sandbox.',
  scriptsBlocked: 'This site’s policy blocks scripts.',
  sandboxFailed: 'The preview did not load.',
  viewMissing: 'This view could not be loaded, so the source shows.',
  noArtifacts: 'Documents and files that the agent makes will appear here.',
  kindDocument: 'Document',
  kindPage: 'Web page',
  versionOf: 'v{version} of {total}',
  noPreview: 'This type of file has no preview. Download it to open it.',
  blockedImages: 'Images from {hosts} are not loaded.',
  loadImages: 'Load images',
};

const zhHans: Translation<typeof en> = {
  artifacts: '产出物',
  chart: '图表',
  compareWith: '对比',
  earlierVersion: '这是较早的版本。',
  incompleteVersion: '智能体未写完此版本。',
  restoreVersion: '恢复',
  editArtifact: '编辑',
  saveEdit: '保存',
  editingVersion: '正在编辑第 {version} 版',
  newerVersion: '已有更新的版本，你的修改将保存在它之后。',
  fullScreen: '全屏',
  artifactActions: '更多操作',
  runScripts: '运行',
  restartPage: '重新运行',
  scriptsOff: '脚本未运行。',
  scriptsOn: '脚本正在沙盒中运行。',
  scriptsBlocked: '本站的安全策略禁止运行脚本。',
  sandboxFailed: '无法加载预览。',
  viewMissing: '无法加载此视图，已显示源码。',
  noArtifacts: '智能体生成的文档和文件将显示在这里。',
  kindDocument: '文档',
  kindPage: '网页',
  versionOf: '第 {version} / {total} 版',
  noPreview: '此类文件无法预览，请下载后打开。',
  blockedImages: '来自 {hosts} 的图片未加载。',
  loadImages: '加载图片',
};

declare module '../../toolkit/ui.js' {
  interface StringTables {
    artifacts: typeof en;
  }
}

register({ strings: { en, 'zh-Hans': zhHans } }, { fallback: true });

import type { ThreadList } from '../../toolkit/history.js';
import type { ImportOptions } from './import-file.js';
import { ImportJob } from './job.js';
import { importOwn } from './own-file.js';
import type { ImportReport } from './report.js';
import { renderJob } from './report-view.js';
import { styles } from './report.styles.js';

const service = {
  /** Adds the conversations in exports of ChatGPT and Claude to a list, and says what it skipped. */
  async read(files: Iterable<File>, threads: ThreadList, options: ImportOptions = {}): Promise<ImportReport> {
    const job = new ImportJob(threads, options);
    await job.add(files);
    return job.report;
  },
  /** What the thread list runs and shows an import with. */
  view: { importOwn, ImportJob, renderJob, styles },
};

export type ExportsService = typeof service;
export default service;

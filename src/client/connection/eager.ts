import type { Feature } from '../../core/registry/registry.js';
import { importHistory } from '../import-history.js';
import * as resume from '../resume/resume.js';
import * as answers from '../run/answers.js';
import editNotes from '../run/edit-notes.js';
import * as twoWay from './two-way.js';

export default {
  services: {
    answers,
    resume,
    'two-way': twoWay,
    importers: { importHistory },
    'edit-notes': editNotes,
    // No built-in protocol needs it.
    duplex: () => import('./duplex-channel.js'),
  },
} satisfies Feature;

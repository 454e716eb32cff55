import type { Feature } from '../../core/registry/registry.js';
import { prefetchReducers } from '../../core/store/rules.js';

export default {
  services: {
    resume: () => import('../resume/resume.js'),
    'two-way': () => import('./two-way.js'),
    answers: () => import('../run/answers.js'),
    // These protocols have tasks or snapshots in a plain answer.
    duplex: () => (prefetchReducers(), import('./duplex-channel.js')),
    importers: () => import('../importers.js'),
    'edit-notes': () => import('../run/edit-notes.js'),
  },
} satisfies Feature;

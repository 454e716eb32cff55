import type { Feature } from '../../core/registry/registry.js';

export default {
  services: {
    resume: () => import('../resume/resume.js'),
    'two-way': () => import('./two-way.js'),
    answers: () => import('../run/answers.js'),
    duplex: () => import('./duplex-channel.js'),
    importers: () => import('../importers.js'),
    'edit-notes': () => import('../run/edit-notes.js'),
  },
} satisfies Feature;

import type { Plugin } from 'vite';

/** For the steps that take most of a build's time, which `vite build --mode draft` leaves out. */
export const unlessDraft: Plugin['apply'] = (_config, { command, mode }) => command === 'build' && mode !== 'draft';

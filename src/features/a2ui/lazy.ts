import type { Feature } from '../../toolkit/core.js';

const view = (): Promise<typeof import('./part-view.js')> => import('./part-view.js');

/** A2UI surfaces, under the name of AG-UI's activity and a shorter one for other protocols, and the call that draws one. */
export default { dataViews: { 'a2ui-surface': view, a2ui: view }, toolViews: { render_a2ui: view } } satisfies Feature;

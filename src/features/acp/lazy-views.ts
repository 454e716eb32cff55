import type { Feature } from '../../toolkit/core.js';

/** These come with the composer and not with the protocol, which also runs where there is no DOM. */
export default { services: { acpSettings: () => import('./settings-control.js') } } satisfies Feature;

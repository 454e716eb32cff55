// The library's own elements are all defined here, so the page is watched only once a feature registers one.
import { onRegistryChange } from '../../core/registry/changes.js';
import { prefetch } from '../../core/registry/loadable.js';
import { registered } from '../../core/registry/registry.js';

const loadAutoload = (): Promise<typeof import('../../ui/element/autoload.js')> =>
  import('../../ui/element/autoload.js');

const watchIfNeeded = (): unknown => registered('elements').size && prefetch(loadAutoload)?.autoloadElements();

onRegistryChange(watchIfNeeded);
watchIfNeeded();

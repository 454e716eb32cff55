// The entry `agent-ui-elements/elements/agent-markdown`.
import '../eager/strings.js';
import { register } from '../../core/registry/registry.js';
import richMarkdown from '../../markdown/rich/rich-markdown.js';
import markdown from '../../markdown/lazy.js';
import security from '../../security/eager.js';

export { AgentMarkdown } from '../../elements/agent-markdown/define.js';

// Raw HTML needs DOMPurify, which few pages with this element alone use, so it stays a loader.
register({ services: { ...markdown.services, richMarkdown } }, { fallback: true });
register(security, { fallback: true });

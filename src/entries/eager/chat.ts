// Registers all that `agent-chat` needs beside a session and the elements in it, so that none of it has to be loaded.
import { register } from '../../core/registry/registry.js';
import { drawInWorkspace, PanelLayout } from '../../elements/agent-chat/panel-layout.js';
import toolsMenu from '../../features/page-tools/tools-menu.js';
import workspace from '../workspace.js';

register(workspace, { fallback: true });
register({ services: { toolsMenu, panelLayout: { PanelLayout, drawInWorkspace } } }, { fallback: true });

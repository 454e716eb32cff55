import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { styles as workspaceStyles } from './agent-chat.styles.js';
import { NavigationController } from './navigation-controller.js';
import { PanelController } from './panel-controller.js';
import { styles } from './panel-layout.styles.js';
import { WidthController } from './width-controller.js';
import type { WorkspaceHost } from './workspace-host.js';

export { drawInWorkspace } from './draw-in-workspace.js';

/** The panels on both sides of the conversation, which share the host's width. */
export class PanelLayout {
  readonly navigation: NavigationController;
  readonly panels: PanelController;

  constructor(host: WorkspaceHost, getConversation: () => object | undefined) {
    adoptStyles(host, styles, workspaceStyles);
    const width = new WidthController(host);
    this.navigation = new NavigationController(host, () => width.value);
    this.panels = new PanelController(host, () => width.value - this.navigation.inset, getConversation);
  }
}

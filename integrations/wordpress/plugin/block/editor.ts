// The block's editor. The build wraps this script in a function, so its names stay its own.

type Props = Record<string, unknown>;

interface EditProps {
  attributes: Props;
  setAttributes(changed: Props): void;
}

/** The little of WordPress's own scripts that is used here. */
declare const wp: {
  blocks: { registerBlockType(name: string, settings: { edit(props: EditProps): unknown; save(): null }): void };
  blockEditor: { InspectorControls: unknown; useBlockProps(props: Props): Props };
  components: Record<`${'Range' | 'Select' | 'Text' | 'Textarea'}Control` | 'Disabled' | 'PanelBody', unknown>;
  element: { createElement(type: unknown, props: Props | null, ...children: unknown[]): unknown };
  i18n: { __(text: string, domain: string): string };
  serverSideRender: unknown;
};
declare const agentUiEditor: { bundle: string; themes: Record<string, string> };

const BLOCK = 'agent-ui-elements/chat';
const { createElement } = wp.element;
const { __ } = wp.i18n;
const { Disabled, PanelBody, RangeControl, SelectControl, TextControl, TextareaControl } = wp.components;

/** The canvas may be a frame, which has custom elements of its own. */
function loadBundle(block: Element | null): void {
  const page = block?.ownerDocument;
  if (!page || page.getElementById('agent-ui-elements-js')) return;
  const script = { id: 'agent-ui-elements-js', type: 'module', src: agentUiEditor.bundle };
  page.head.append(Object.assign(page.createElement('script'), script));
}

function Edit({ attributes, setAttributes }: EditProps): unknown {
  const control = (type: unknown, name: string, label: string, more?: Props): unknown =>
    createElement(type, {
      label,
      value: attributes[name],
      onChange: (value: unknown) => setAttributes({ [name]: value }),
      ...more,
    });
  const themes = Object.entries({ ...agentUiEditor.themes, '': __('As in the settings', 'agent-ui-elements') });
  const panel = createElement(
    PanelBody,
    { title: __('Chat', 'agent-ui-elements') },
    control(TextControl, 'greeting', __('Greeting', 'agent-ui-elements')),
    control(TextareaControl, 'suggestions', __('Suggestions', 'agent-ui-elements'), {
      help: __('Up to four, one on each line.', 'agent-ui-elements'),
    }),
    control(TextControl, 'placeholder', __('Hint in the message field', 'agent-ui-elements')),
    control(SelectControl, 'theme', __('Color scheme', 'agent-ui-elements'), {
      options: themes.map(([value, label]) => ({ value, label })),
    }),
    control(RangeControl, 'height', __('Height in pixels', 'agent-ui-elements'), { min: 240, max: 1200 }),
  );
  // The preview is the page's own markup. It takes no input, since keys in the canvas belong to the editor.
  const preview = createElement(wp.serverSideRender, { block: BLOCK, attributes, httpMethod: 'POST' });
  return createElement(
    'div',
    wp.blockEditor.useBlockProps({ ref: loadBundle }),
    createElement(wp.blockEditor.InspectorControls, null, panel),
    createElement(Disabled, null, preview),
  );
}

wp.blocks.registerBlockType(BLOCK, { edit: Edit, save: () => null });

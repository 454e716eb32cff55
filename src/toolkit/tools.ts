// The part of `agent-ui-elements/extend` that tools that run in the page are built with. It needs no DOM.
export {};

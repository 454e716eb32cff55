// The part of `agent-ui-elements/extend` that keeps conversations. It needs no DOM.
export {};

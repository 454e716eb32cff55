// The part of `agent-ui-elements/extend` that protocols are written with. It needs no DOM.
export {};

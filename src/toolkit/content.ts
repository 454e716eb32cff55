// The part of `agent-ui-elements/extend` that views of Markdown and artifacts are built with.
export {};

// The only import of marked's code, so that a build can replace this file with the few rules that are used.
export { Lexer } from 'marked';

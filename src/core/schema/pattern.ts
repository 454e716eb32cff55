// The browser's own matcher cannot be stopped, and a pattern such as `^(\w+\s?)*$` doubles its work with each letter.
// This one can be stopped, and does not try the same thing twice. Single characters are still left to the browser.

/** Counts work, and throws when there has been too much. */
export type Spend = (steps: number) => void;

/** What each group has matched, and under `(number` where it was opened. Only backreferences need it. */
type Groups = Record<string, string | number | undefined>;
/** A place in the pattern. It queues the ways to go on from there, the preferred one last, or returns a match. */
type State = (at: number, groups: Groups) => unknown;
/** A piece of the pattern, which becomes a state once it is known what follows it. */
type Piece = (next: State) => State;

const TOKEN =
  /\(\?(?:<?[=!]|<.*?>|.*?:)|\[(?:\\.|[^\]])*\]|\\(?:[pPu]\{.*?\}|k<.*?>|u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|x..|c.|\d+|.)|(?:[*+?]|\{.*?\})\??|./gsu;
const BACKREFERENCE = /^\\(?:k<(.*)>|([1-9]\d*))$/;
const SHORTHANDS: Record<string, string> = { '*': '0,', '+': '1,', '?': '0,1' };
/** Steps for each character of the text before the search starts to remember where it has been. */
const PLAIN_STEPS = 16;

/** As `new RegExp(pattern, 'u').test`, for a pattern that is valid there. */
export function compilePattern(pattern: string, spend: Spend): (text: string) => boolean {
  const tokens = ['[^]', '*?', '(?:', ...(pattern.match(TOKEN) ?? []), ')'].reverse();
  const keepsGroups = tokens.some((token) => BACKREFERENCE.test(token));
  const groupNames: string[] = [];
  let groupCount = 0;
  let text = '';
  let queue: (State | number | Groups)[] = [];
  let tried = new Map<State, Set<number | string>>();
  let plainSteps = 0;
  /** The piece being read is in a lookbehind, which matches from its end to its start. */
  let isInLookbehind = false;

  function search(start: State, from: number, given: Groups): unknown {
    const outer = [queue, tried] as const;
    let match: unknown;
    [queue, tried] = [[given, from, start], new Map()];
    while (!match && queue.length) {
      spend(1);
      match = (queue.pop() as State)(queue.pop() as number, queue.pop() as Groups);
    }
    [queue, tried] = outer;
    return match;
  }
  const go = (state: State, at: number, groups: Groups): void => void queue.push(groups, at, state);

  function fork(options: State[]): State {
    const state: State = (at, groups) => {
      if (plainSteps-- < 0) {
        const key = keepsGroups ? at + JSON.stringify(groups) : at;
        const keys = tried.get(state) ?? new Set();
        spend(`${key}`.length);
        if (keys.has(key)) return;
        tried.set(state, keys.add(key));
      }
      for (let index = options.length; index--;) go(options[index] as State, at, groups);
    };
    return state;
  }

  /** `modifiers` opens the groups such as `(?i:` that are in force. */
  function readAlternatives(modifiers: string[]): Piece {
    const options: Piece[][] = [[]];
    for (let token; (token = tokens.pop()) && token !== ')';) {
      if (token === '|') options.push([]);
      else options.at(-1)?.push(readTerm(token, modifiers));
    }
    if (isInLookbehind) for (const pieces of options) pieces.reverse();
    return (next) => {
      const starts = options.map((pieces) => pieces.reduceRight((rest, piece) => (spend(10), piece(rest)), next));
      return starts[1] ? fork(starts) : (starts[0] as State);
    };
  }

  function readTerm(token: string, modifiers: string[]): Piece {
    const firstGroup = groupNames.length;
    const atom = token[0] === '(' ? readGroup(token, modifiers) : readAtom(token, modifiers);
    const [, sign, range = SHORTHANDS[sign ?? ''], lazy] = /^([*+?]|\{(.*)\})(\?)?$/.exec(tokens.at(-1) ?? '') ?? [];
    if (!range) return atom;
    tokens.pop();
    const [min = 0, max = min] = range.split(',').map((bound) => (bound ? Number(bound) : Infinity));
    const cleared = Object.fromEntries(groupNames.slice(firstGroup).map((name) => [name, undefined]));
    // Each round is built when it is first reached, so that a high count costs nothing by itself.
    const round = (count: number, next: State): State => {
      let body: State | undefined;
      const again: State = (at, groups) => {
        body ??= atom(count >= min && max === Infinity ? state : round(count + 1, next));
        go(body, at, keepsGroups ? { ...groups, ...cleared } : groups);
      };
      const state = count >= max ? next : count < min ? again : fork(lazy ? [next, again] : [again, next]);
      return state;
    };
    return (next) => round(0, next);
  }

  function readAtom(token: string, modifiers: string[]): Piece {
    const [, name, key = name] = BACKREFERENCE.exec(token) ?? [];
    const isBackward = isInLookbehind && !/^(\^|\$|\\[bB])$/.test(token);
    if (key) {
      return (next) => (at, groups) => {
        const earlier = (groups[key] ?? '') as string;
        const to = isBackward ? at - earlier.length : at + earlier.length;
        if (to >= 0 && text.startsWith(earlier, Math.min(at, to))) go(next, to, groups);
        spend(earlier.length);
      };
    }
    spend(100);
    const single = new RegExp(modifiers.join('') + token + ')'.repeat(modifiers.length), 'uy');
    return (next) => (at, groups) => {
      const from = isBackward ? at - ((text.codePointAt(at - 2) ?? 0) > 0xffff ? 2 : 1) : at;
      single.lastIndex = from;
      if (from >= 0 && single.test(text)) go(next, isBackward ? from : single.lastIndex, groups);
    };
  }

  function readGroup(opening: string, modifiers: string[]): Piece {
    const [, behind, sign] = /^\(\?(<)?([=!])/.exec(opening) ?? [];
    const isCapture = keepsGroups && !sign && !opening.endsWith(':');
    const names = isCapture ? [`${++groupCount}`, opening.slice(3, -1)] : [];
    groupNames.push(...names);
    const wasInLookbehind = isInLookbehind;
    if (sign) isInLookbehind = Boolean(behind);
    const inner = readAlternatives(/.{3}:$/.test(opening) ? [...modifiers, opening] : modifiers);
    isInLookbehind = wasInLookbehind;
    const mark = `(${names[0]}`;
    if (isCapture) {
      return (next) => {
        const body = inner((at, groups) => {
          const matched = text.substring(groups[mark] as number, at);
          go(next, at, { ...groups, ...Object.fromEntries(names.map((name) => [name, matched])) });
        });
        return (at, groups) => go(body, at, { ...groups, [mark]: at });
      };
    }
    if (!sign) return inner;
    const body = inner((_at, groups) => groups);
    return (next) => (at, groups) => {
      const found = search(body, at, groups) as Groups | undefined;
      if (!found === (sign === '!')) go(next, at, found || groups);
    };
  }

  const start = readAlternatives([])(() => true);
  return (given) => {
    text = given;
    plainSteps = PLAIN_STEPS * text.length;
    return Boolean(search(start, 0, {}));
  };
}

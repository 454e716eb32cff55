// A minifier hands out names in turn. This picks for each variable the name that makes the most repeats for gzip.
import { LetterCosts } from './letter-costs.ts';
import { type Variable, variablesIn } from './variables.ts';

const ROUNDS = 8;
/** A new name must promise this many bits. */
const MIN_GAIN = 0.3;
/** A variable with more mentions sets the pattern that others follow. */
const MAX_PLACES = 60;

const LETTERS = [...'etnriaoscludfpmhgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ_$'];
const PAIRS = LETTERS.flatMap((first) => [...LETTERS, ...'0123456789'].map((second) => first + second));
/** The names of each length. */
const NAMES = [[], LETTERS, PAIRS.filter((name) => !['do', 'if', 'in'].includes(name))];

const canChange = ({ places, isFixed }: Variable): boolean => !isFixed && places.length <= MAX_PLACES;

/** The bits of each letter, for each place in a name. */
type Prices = Float32Array[];

const priceOf = ([first, second]: Prices, name: string): number =>
  (first?.[name.charCodeAt(0)] ?? 0) + (second?.[name.charCodeAt(1)] ?? 0);

/** The names that a variable's rivals have, each with its holder, or with `null` if there are several. */
function takenNames(variable: Variable): Map<string, Variable | null> {
  const taken = new Map<string, Variable | null>();
  for (const rivals of variable.rivals)
    for (const rival of rivals) {
      const holder = taken.get(rival.name);
      if (rival !== variable) taken.set(rival.name, holder === undefined || holder === rival ? rival : null);
    }
  return taken;
}

const shortVariablesIn = (code: string): Variable[] => variablesIn(code).filter(({ name }) => name.length <= 2);
const mentionsOf = (variables: Variable[]): string => variables.map(({ places }) => places.join()).join(' ');

/** The code with other names of the same lengths, so that its source map holds. The same code gives the same names. */
export function renameVariables(code: string): string {
  const variables = shortVariablesIn(code);
  const costs = new LetterCosts(code, variables);
  const known = new Map<Variable, Prices>();
  const weigh = (variable: Variable): Prices => {
    const prices = [...variable.name].map((_, index) => costs.at(variable.places.map((place) => place + index)));
    known.set(variable, prices);
    return prices;
  };
  const rename = (variable: Variable, name: string): void => {
    variable.name = name;
    for (const place of variable.places) costs.write(place, name);
  };
  /** The bits that a rival would gain by giving its name to the variable, and taking that one's. */
  const gainOfSwap = (rival: Variable, variable: Variable): number => {
    if (!canChange(rival) || takenNames(rival).get(variable.name) === null) return -Infinity;
    const prices = known.get(rival) ?? weigh(rival);
    return priceOf(prices, rival.name) - priceOf(prices, variable.name);
  };
  const improve = (variable: Variable): void => {
    const prices = weigh(variable);
    const now = priceOf(prices, variable.name);
    const taken = takenNames(variable);
    let best: { gain: number; name?: string; rival?: Variable } = { gain: MIN_GAIN };
    for (const name of NAMES[variable.name.length] ?? []) {
      let gain = now - priceOf(prices, name);
      if (gain <= best.gain) continue;
      const rival = taken.get(name);
      // Names of two letters are too many to try each swap.
      if (rival === null || (rival && name.length > 1)) continue;
      if (rival) gain += gainOfSwap(rival, variable);
      if (gain > best.gain) best = { gain, name, rival };
    }
    if (best.rival) rename(best.rival, variable.name);
    if (best.name) rename(variable, best.name);
  };
  const open = variables.filter(canChange).sort((a, b) => (a.places[0] ?? 0) - (b.places[0] ?? 0));
  for (let round = 0; round < ROUNDS; round++) {
    known.clear();
    open.forEach(improve);
  }
  const renamed = costs.code;
  if (mentionsOf(shortVariablesIn(renamed)) !== mentionsOf(variables))
    throw new Error('A new name hides another variable.');
  return renamed;
}

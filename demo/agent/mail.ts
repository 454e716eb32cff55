// The script's mail scene.
import { FAILED } from './guards.js';
import { describeEdit, reportAsMail } from './story.js';
import { literal, type Move, type Turn } from './turn.js';

const MAX_ADDRESS_LENGTH = 320;
/** How the library tells of a call that did not run, and that the user has not refused. */
const NEVER_RAN =
  /^(The call (was stopped|got no result)|This call was not run|The request .* expired|The user did not)/;

/** The first word with an `@`, whole: a part of it could be someone else's address. It need not be valid. */
function addressIn(prompt: string): string | undefined {
  const words = prompt.replaceAll('’', "'").split(/[\s<>()[\]",;:`\p{sc=Han}，。；：、！？（）“”‘「」]/u);
  const word = words.find((text) => text.includes('@'))?.slice(0, MAX_ADDRESS_LENGTH);
  return word?.replace(/^['*]+|['*.!?]+$/g, '');
}

/** What became of a mail, from the answer to its call. Nothing if it is still to be asked for. */
function describeOutcome(answer: string | undefined, { lines }: Turn): string | undefined {
  if (answer === undefined || NEVER_RAN.test(answer)) return undefined;
  const [, to, file] = /"sent":true,"to":"([^"]+)","file":"([^"]+)"/.exec(answer) ?? [];
  if (to && file) return lines.mailed(to, file);
  if (answer.startsWith(FAILED)) return lines.mailFailed(literal(answer.slice(FAILED.length)));
  return answer.includes('It may have run') ? lines.maybeMailed : lines.notMailed;
}

/** The outcome of the last turn's mail, if that turn was stopped before it could say. */
export const describeUntoldMail = (turn: Turn): string | undefined => describeOutcome(turn.untoldMail, turn);

export function sendMail(turn: Turn): Move {
  const { prompt, lines, lastAnswer } = turn;
  const outcome = describeOutcome(lastAnswer, turn);
  if (outcome) return { text: outcome };
  const address = addressIn(prompt);
  // "Did the mail go?" must not draft a second one.
  if (!address && describeUntoldMail(turn)) return { text: lines.offerAnotherMail };
  const input = { to: address ?? 'team@example.com', ...(reportAsMail(turn) ?? lines.mail) };
  return { text: describeEdit(turn) + lines.willMail, calls: [{ name: 'send_mail', input }] };
}

// An app's tree forks at any message. A transcript forks only at a question, or where its answer begins.
import type { Message } from '../../toolkit/core.js';
import type { Branch } from '../../toolkit/history.js';
import { MessageWriter } from './message-writer.js';
import type { TreeNode } from './tree.js';

/** The versions of one question, or of its answer. */
interface Fork {
  question: TreeNode;
  kind: Branch['kind'];
  /** The list that its branches belong in. */
  home: Branch[];
  others: { branch: Branch; order: number }[];
}

interface Path {
  messages: Message[];
  branches: Branch[];
}

/** A path that has yet to be written. One that begins within an answer has that answer's fork, and its start. */
interface Due {
  path: Path;
  first: TreeNode;
  answers?: Fork;
  begun: TreeNode[];
}

/** Each version of an answer repeats what came before it parted. More than these go without, so that cost stays linear. */
const WHOLE_VERSIONS = 20;

function place({ question, home, others }: Fork): void {
  others.sort((a, b) => a.order - b.order);
  others.forEach(({ branch, order }, index) => {
    branch.position = index + (order > question.order ? 1 : 0);
    home.push(branch);
  });
}

/** `lost` counts the messages that have no question to hang on. */
export function pathsOf(root: TreeNode): Path & { lost: number } {
  const writer = new MessageWriter();
  const shown: Path = { messages: [], branches: [] };
  const forks: Fork[] = [];
  const due: Due[] = [{ path: shown, first: root, begun: [] }];
  let lost = 0;

  const forkAt = (question: TreeNode, kind: Fork['kind'], home: Branch[]): Fork => {
    const fork = { question, kind, home, others: [] };
    forks.push(fork);
    return fork;
  };
  const branchOff = (fork: Fork, first: TreeNode, begun: TreeNode[]): void => {
    const branch = { messageId: fork.question.id, kind: fork.kind, position: 0, messages: [], branches: [] };
    fork.others.push({ branch, order: first.order });
    due.push({ path: branch, first, answers: fork.kind === 'answer' ? fork : undefined, begun });
  };

  for (const { path, first, ...start } of due) {
    let { answers, begun } = start;
    for (let node: TreeNode | undefined = first; node; node = node.next) {
      if (node.isUser) {
        path.messages.push(...writer.answer(begun), writer.question(node));
        [answers, begun] = [forkAt(node, 'answer', path.branches), []];
      } else begun.push(node);
      const { next, children } = node;
      const questions = next?.isUser && children.length > 1 && forkAt(next, 'question', path.branches);
      for (const other of children) {
        if (other === next) continue;
        if (questions && other.isUser) branchOff(questions, other, []);
        else if (answers) branchOff(answers, other, answers.others.length < WHOLE_VERSIONS ? [...begun] : []);
        else lost += other.size;
      }
    }
    path.messages.push(...writer.answer(begun));
  }
  forks.forEach(place);
  for (const { others } of forks) for (const { branch } of others) if (!branch.branches?.length) delete branch.branches;
  return { ...shown, lost };
}

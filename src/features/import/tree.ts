// Makes a sound tree of messages whose parents may be missing or go round in a circle. Nothing here recurses.
import type { ExportedNode } from './nodes.js';

export interface TreeNode extends ExportedNode {
  children: TreeNode[];
  /** The child that its version goes on with. */
  next?: TreeNode;
  /** Orders the versions: the place, in the whole tree, of the last message that `next` leads to. */
  order: number;
  /** The messages from it down. */
  size: number;
  /** How many branches it lies inside. */
  depth: number;
}

/** Past this, a branch goes on with its largest part, so that the rest nests only a few levels more. */
const FREE_DEPTH = 50;

const toTreeNode = (node: ExportedNode): TreeNode => ({ ...node, children: [], order: 0, size: 1, depth: 0 });
const byTime = (a: TreeNode, b: TreeNode): number => (a.time ?? 0) - (b.time ?? 0);
const byPlace = (a: TreeNode, b: TreeNode): number => (a.rank ?? a.time ?? 0) - (b.rank ?? b.time ?? 0);

/** Each node before its children, and those in their order. */
function descend(top: TreeNode): TreeNode[] {
  const found: TreeNode[] = [];
  const due = [top];
  for (let node = due.pop(); node; node = due.pop()) {
    found.push(node);
    for (const child of [...node.children].reverse()) due.push(child);
  }
  return found;
}

/** Links every node under `root`, and gives each one's parent. */
function link(root: TreeNode, nodes: TreeNode[], current: TreeNode | undefined): Map<TreeNode, TreeNode> {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const parents = new Map<TreeNode, TreeNode>();
  const attach = (node: TreeNode, parent: TreeNode): void => {
    parents.set(node, parent);
    parent.children.push(node);
  };
  for (const node of [...nodes].sort(byPlace)) {
    const parent = node.parentId === undefined ? root : byId.get(node.parentId);
    if (parent) attach(node, parent);
  }

  const reached = new Set<TreeNode>();
  let latest = root;
  const reach = (top: TreeNode): void => {
    for (const node of descend(top)) {
      reached.add(node);
      if (byTime(node, latest) >= 0) latest = node;
    }
  };
  reach(root);
  const standIns = new Map<string | undefined, TreeNode>();
  for (const stray of [...nodes].sort(byTime)) {
    if (reached.has(stray)) continue;
    let top = stray;
    for (const seen = new Set<TreeNode>(); parents.has(top) && !seen.has(top); top = parents.get(top) ?? top)
      seen.add(top);
    const circling = parents.get(top);
    if (circling) circling.children = circling.children.filter((child) => child !== top);
    // A gap on the way to what was on show is closed. Any other stray becomes a version of the start.
    const isGap = current && !reached.has(current) && byTime(top, latest) >= 0;
    const parent = standIns.get(top.parentId) ?? (isGap ? latest : root);
    standIns.set(top.parentId, parent);
    attach(top, parent);
    reach(top);
  }
  return parents;
}

/** Leaves out the nodes that show nothing. Their children take their place. */
function prune(root: TreeNode): void {
  const holders = new Map<TreeNode, TreeNode>();
  for (const node of descend(root)) {
    const holder = holders.get(node);
    const isKept = !holder || node.pieces.length > 0;
    for (const child of node.children) holders.set(child, isKept ? node : holder);
    node.children = [];
    if (isKept) holder?.children.push(node);
  }
}

function chooseVersions(root: TreeNode, shown: Set<TreeNode>): void {
  const all = descend(root);
  const upwards = [...all].reverse();
  for (const node of upwards) for (const child of node.children) node.size += child.size;
  all.forEach((node, index) => {
    const { children, depth } = node;
    node.order = index;
    node.next = children.find((child) => shown.has(child)) ?? children.at(-1);
    if (depth > FREE_DEPTH) for (const child of children) if (child.size > (node.next?.size ?? 0)) node.next = child;
    for (const child of children) child.depth = depth + (child === node.next ? 0 : 1);
  });
  for (const node of upwards) node.order = node.next?.order ?? node.order;
}

/** Gives a root that is no message. Without a known `currentId`, the latest message is on show. */
export function treeOf(exported: ExportedNode[], currentId: string | undefined): TreeNode {
  const root = toTreeNode({ id: '', isUser: false, pieces: [] });
  const nodes = exported.map(toTreeNode);
  const said = nodes.filter(({ pieces }) => pieces.length);
  const current = nodes.find(({ id }) => id === currentId) ?? said.sort(byTime).at(-1);
  const parents = link(root, nodes, current);
  const shown = new Set<TreeNode>();
  for (let node = current; node; node = parents.get(node)) shown.add(node);
  prune(root);
  chooseVersions(root, shown);
  return root;
}

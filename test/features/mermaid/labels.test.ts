import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { drawDiagram } from '../../../src/features/mermaid/draw.js';
import { readingsOf } from '../../../src/features/mermaid/labels.js';

const svgOf = async (source) => (await drawDiagram(source)).svg;
const textOf = async (source) => (await svgOf(source)).replace(/<style.*?<\/style>|<[^>]*>|\s/gs, '');
const SHAPES = '[…] (…) ([…]) [[…]] [(…)] ((…)) (((…))) >…] {…} {{…}} [/…/] [\\…\\] [/…\\] [\\…/]'.split(' ');

describe('parentheses in a label without quotes', () => {
  it('are text in every shape, which stays that shape', async () => {
    for (const label of ['Pay (card or cash)', 'f(g(x))', '付款(现金)', '(a) or (b)']) {
      const chart = (text) =>
        `flowchart TD\n${SHAPES.map((shape, n) => `N${n}${shape.replace('…', text)}`).join(' --> ')}`;
      assert.equal(await svgOf(chart(label)), await svgOf(chart(`"${label}"`)), label);
    }
  });

  for (const [source, ...labels] of [
    ['graph LR; A[a (1)]-->|yes (2)| B{b (3)?}; B -- no(4) --> C & D[(db)]', 'a(1)', 'yes(2)', 'b(3)?', 'no(4)', 'db'],
    ['flowchart TD\r\n开始[下单（网上）] -.->|成功(200)| 结束(发货 (快递))', '下单（网上）', '成功(200)', '发货(快递)'],
    [
      'flowchart TD\nsubgraph Web (a)\nA\nend\nsubgraph s [Api (b)]\nB\nend\nsubgraph 前端（c）\nC\nend\nA --> s',
      'Web(a)',
      'Api(b)',
      '前端（c）',
    ],
    [
      'flowchart TD\nA[1) Go] --- B[/api (GET)] ==> C[log("x")] --o D[a[0] (b)]',
      '1)Go',
      '/api(GET)',
      'log(&quot;x&quot;)',
      'a[0](b)',
    ],
    [
      '---\ntitle: T (1)\n---\n%% c (\nflowchart TD\nA["q (2)"]:::k --> B[r (3)<br>s]\nC@{ label: "t (4)" }\nclassDef k stroke-width:2px\nstyle B fill:#eee',
      ...['T(1)', 'q(2)', 'r(3)s', 't(4)'],
    ],
    [
      'mindmap\n root((Plan (a)))\n  Pay (b)\n  Ship (c) now\n  x[Box (d)]\n  y(Round)',
      'Plan(a)',
      'Pay(b)',
      'Ship(c)now',
      'Box(d)',
      'Round',
    ],
    ['mindmap\n root((AI))\n  深度学习(DL)', '深度学习(DL)'],
    ['kanban\n t[To do (a)]\n  u[Task (b)]@{ priority: "High" }', 'Todo(a)', 'Task(b)'],
    ['block-beta\nA[a (b)]', 'a(b)'],
    ['erDiagram\nA ||--o{ B : has (many)\nA {\n varchar(9) name\n}', 'has(many)', 'varchar(9)'],
    ['quadrantChart\nx-axis Low (a) --> High\nP (b): [0.1, 0.2]', 'Low(a)', 'P(b)'],
    ['xychart-beta\nx-axis [a (b), c]\ny-axis Sales (USD) 0 --> 5\nbar [1, 2]', 'a(b)', 'Sales(USD)'],
  ]) {
    it(`are text in ${JSON.stringify(source.slice(0, 50))}`, async () => {
      const text = await textOf(source);
      for (const label of labels) assert.ok(text.includes(label), `${label} in ${text}`);
    });
  }

  it('leave the shapes of a mind map as they are', () => {
    const [first] = readingsOf('mindmap\n a((b))\n  c(d)\n  e))f((\n  g)h(\n  i{{j}}\n  ::icon(fa fa-book)\n  (k)');
    assert.equal(first, 'mindmap\n a(("b"))\n  c("d")\n  e))f((\n  g)h(\n  i{{"j"}}\n  ::icon(fa fa-book)\n  ("k")');
  });

  it('do not hide another error', () => assert.rejects(drawDiagram('flowchart TD\nA[a (b) --> ')));
});

export const TABLE = `Topic;Tickets;Change;First reply (min)
Billing;1.284;+12,5 %;38
"Sign-in; SSO";962;-3,0 %;41
Exports;226;+0,8 %;112
Mobile app;1.040;+21,4 %;9
`;

export const VEGA_LITE = JSON.stringify(
  {
    $schema: 'https://vega.github.io/schema/vega-lite/v6.json',
    title: 'Tickets this week',
    data: {
      values: [
        { topic: 'Billing', tickets: 168 },
        { topic: 'Sign-in', tickets: 131 },
        { topic: 'Exports', tickets: 113 },
      ],
    },
    width: 'container',
    mark: 'bar',
    encoding: {
      y: { field: 'topic', type: 'nominal', sort: '-x', title: null },
      x: { field: 'tickets', type: 'quantitative', title: 'Tickets' },
    },
  },
  null,
  2,
);

export const FLOW = `flowchart TD
  A[New ticket] --> B{About billing?}
  B -->|Yes| C[Finance]
  B -->|No| D[Support]
`;

export const COUNTER = `<body style="margin: 32px; font-family: system-ui, sans-serif">
  <h1>Tickets closed today</h1>
  <button onclick="count.value++">Close one more</button> <output id="count">0</output>
</body>`;

// Surfaces for the stories and the tests.
import type { JsonObject } from '../../src/entries/core.js';

const CATALOG = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

/** The messages that make one surface. */
export const surface = (components: JsonObject[], value: JsonObject = {}, surfaceId = 'main'): JsonObject[] => [
  { version: 'v0.9', createSurface: { surfaceId, catalogId: CATALOG } },
  { version: 'v0.9', updateComponents: { surfaceId, components } },
  { version: 'v0.9', updateDataModel: { surfaceId, value } },
];

export const text = (id: string, content: JsonObject | string, variant?: string): JsonObject => ({
  id,
  component: 'Text',
  text: content,
  variant,
});

export const column = (id: string, children: string[] | JsonObject): JsonObject => ({
  id,
  component: 'Column',
  children,
});

const check = (call: string, path: string, message: string): JsonObject => ({
  condition: { call, args: { value: { path } } },
  message,
});

const options = (...labels: string[]): JsonObject[] => labels.map((label) => ({ label, value: label.toLowerCase() }));

export const booking = surface(
  [
    { id: 'root', component: 'Card', child: 'form' },
    column('form', ['title', 'who', 'when', 'guests', 'seat', 'needs', 'note', 'remind', 'buttons']),
    text('title', 'Book a table at Osteria Lume', 'h2'),
    { id: 'who', component: 'Row', children: ['name', 'email'] },
    {
      id: 'name',
      component: 'TextField',
      label: 'Name',
      value: { path: '/booking/name' },
      weight: 1,
      checks: [check('required', '/booking/name', 'Enter your name.')],
    },
    {
      id: 'email',
      component: 'TextField',
      label: 'Email',
      value: { path: '/booking/email' },
      weight: 1,
      checks: [check('email', '/booking/email', 'Enter an email address.')],
    },
    {
      id: 'when',
      component: 'DateTimeInput',
      label: 'When',
      value: { path: '/booking/when' },
      enableDate: true,
      enableTime: true,
    },
    { id: 'guests', component: 'Slider', label: 'Guests', value: { path: '/booking/guests' }, min: 1, max: 8 },
    {
      id: 'seat',
      component: 'ChoicePicker',
      label: 'Seating',
      displayStyle: 'chips',
      options: options('Inside', 'Terrace', 'Bar'),
      value: { path: '/booking/seat' },
    },
    {
      id: 'needs',
      component: 'ChoicePicker',
      label: 'Diet',
      variant: 'multipleSelection',
      filterable: true,
      options: options('Vegan', 'No gluten', 'No nuts'),
      value: { path: '/booking/diet' },
    },
    { id: 'note', component: 'TextField', label: 'Note', variant: 'longText', value: { path: '/booking/note' } },
    { id: 'remind', component: 'CheckBox', label: 'Remind me the day before', value: { path: '/booking/remind' } },
    { id: 'buttons', component: 'Row', justify: 'end', children: ['terms', 'book'] },
    { id: 'terms', component: 'Modal', trigger: 'open', content: 'rules' },
    {
      id: 'open',
      component: 'Button',
      variant: 'borderless',
      child: 'open-label',
      action: { event: { name: 'terms' } },
    },
    text('open-label', 'House rules'),
    text('rules', 'We hold a table for **15 minutes**. Dogs are welcome on the terrace.'),
    {
      id: 'book',
      component: 'Button',
      variant: 'primary',
      child: 'book-label',
      action: { event: { name: 'book', context: { booking: { path: '/booking' } } } },
    },
    text('book-label', { call: 'formatString', args: { value: 'Book for ${/booking/guests}' } }),
  ],
  { booking: { name: '', email: '', when: '2027-03-12T19:30', guests: 2, seat: ['inside'], diet: [], remind: false } },
);

export const trains = surface(
  [
    {
      id: 'root',
      component: 'Tabs',
      tabs: [
        { title: 'Trains', child: 'list' },
        { title: 'Station', child: 'station' },
      ],
    },
    { id: 'list', component: 'List', children: { componentId: 'train', path: '/trains' } },
    { id: 'train', component: 'Card', child: 'line' },
    { id: 'line', component: 'Row', align: 'center', children: ['icon', 'about', 'price', 'choose'] },
    { id: 'icon', component: 'Icon', name: 'event' },
    { ...column('about', ['time', 'route']), weight: 1 },
    text('time', { call: 'formatDate', args: { value: { path: 'leaves' }, format: 'E HH:mm' } }, 'h3'),
    text(
      'route',
      {
        call: 'pluralize',
        args: { value: { path: 'changes' }, zero: 'Direct', one: 'One change', other: 'Several changes' },
      },
      'caption',
    ),
    text('price', { call: 'formatCurrency', args: { value: { path: 'price' }, currency: 'EUR' } }),
    {
      id: 'choose',
      component: 'Button',
      child: 'choose-label',
      action: { event: { name: 'choose', context: { train: { path: 'number' } } } },
    },
    text('choose-label', 'Choose'),
    column('station', ['map', 'tour']),
    { id: 'map', component: 'Image', url: 'https://example.com/station.png', description: 'Plan of the station' },
    { id: 'tour', component: 'Video', url: 'https://example.com/station.mp4' },
  ],
  {
    trains: [
      { number: 'IC 512', leaves: '2027-03-12T08:04', changes: 0, price: 39.9 },
      { number: 'RE 74', leaves: '2027-03-12T09:31', changes: 1, price: 24 },
    ],
  },
);

import type { Translation } from 'agent-ui-elements/extend';

const en = {
  tablesGuests: '{count} guests',
  tablesGuestsOne: '{count} guest',
  tablesParty: 'Party size',
  tablesChoose: 'Choose a time.',
  tablesMove: 'Ask for {time} instead',
  tablesBook: 'Book for {time}',
  tablesBooked: 'Your table is booked for {time}.',
};

const zh: Translation<typeof en> = {
  tablesGuests: '{count} 位',
  tablesParty: '用餐人数',
  tablesChoose: '请选择时间。',
  tablesMove: '申请改到 {time}',
  tablesBook: '预订 {time}',
  tablesBooked: '已为您预订 {time} 的餐位。',
};

export const strings = { en, 'zh-Hans': zh };

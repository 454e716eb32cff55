import type { ToolPart } from 'agent-ui-elements/core';
import { createContext, useContext } from 'react';
import { describeWeather, type Unit } from './forecast';

export const UnitContext = createContext<Unit>('C');

export function Weather({ part }: { part: ToolPart }) {
  return <p className="weather">{describeWeather(part, useContext(UnitContext))}</p>;
}

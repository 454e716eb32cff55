// Every name that a program may use, read from the built package in the working folder.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';

const SECTIONS = ['attributes', 'members', 'events', 'slots', 'cssParts', 'cssProperties'];

function namesOfElements() {
  const { modules } = JSON.parse(readFileSync('custom-elements.json', 'utf8'));
  const elements = modules.flatMap(({ declarations }) => declarations).filter(({ tagName }) => tagName);
  return elements.flatMap((element) =>
    SECTIONS.map((section) => [`${element.tagName} ${section}`, (element[section] ?? []).map(({ name }) => name)]),
  );
}

/** The exports of each entry, types too, with the public members of each class and interface. */
function namesOfEntries(entries) {
  const options = { module: ts.ModuleKind.NodeNext, moduleResolution: ts.ModuleResolutionKind.NodeNext, types: [] };
  const fileOf = (entry) =>
    ts.resolveModuleName(entry, resolve('index.ts'), options, ts.sys, undefined, undefined, ts.ModuleKind.ESNext)
      .resolvedModule?.resolvedFileName;
  const program = ts.createProgram(
    entries.flatMap((entry) => fileOf(entry) ?? []),
    options,
  );
  const checker = program.getTypeChecker();
  return entries.map((entry) => {
    const file = fileOf(entry) && program.getSourceFile(fileOf(entry));
    const module = file && checker.getSymbolAtLocation(file);
    const names = (module ? checker.getExportsOfModule(module) : []).flatMap((exported) => {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const isShape = entry.endsWith('/core') && symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface);
      const members = isShape ? checker.getDeclaredTypeOfSymbol(symbol).getProperties() : [];
      return [exported.name, ...members.flatMap(({ name }) => (name[0] === '#' ? [] : `${exported.name}.${name}`))];
    });
    return [entry, file ? ['(entry)', ...names] : []];
  });
}

export const publicNames = (entries) => Object.fromEntries([...namesOfElements(), ...namesOfEntries(entries)]);

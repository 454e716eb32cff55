export type Params = Record<string, string | number>;

/** Puts each parameter in the place of its `{name}`. */
export function fillIn(template: string, params: Params, formatNumber: (value: number) => string = String): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => {
    const value = params[name];
    return typeof value === 'number' ? formatNumber(value) : typeof value === 'string' ? value : whole;
  });
}

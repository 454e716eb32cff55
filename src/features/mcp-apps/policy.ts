// An app's Content Security Policy: what its resource declares, as far as the host allows it.
import { asRecord, type Json } from '../../toolkit/core.js';

export interface Policy {
  text: string;
  /** What was declared and allowed, in the form of the declaration. */
  granted: Record<'connectDomains' | 'resourceDomains' | 'frameDomains', string[]>;
  /** The declared hosts that the host does not allow. */
  refused: string[];
}

interface Source {
  scheme?: string;
  /** It starts with `*.` for all subdomains. */
  host: string;
  port?: string;
  path: string;
}

/** A policy is written only from what this matches, so a declaration cannot add a keyword or a directive. */
const SOURCE = /^(?:(https?|wss?):\/\/)?((?:\*\.)?[a-z\d-]+(?:\.[a-z\d-]+)*)(?::(\d{1,5}))?(\/[\w./~@%-]*)?$/i;
const MAX_SOURCES = 100;

function parse(text: Json): Source[] {
  const [, scheme, host, port, path = ''] = (typeof text === 'string' && SOURCE.exec(text.trim())) || [];
  const climbs = /\/(\.|%2e){2}/i.test(path);
  return host && !climbs ? [{ scheme: scheme?.toLowerCase(), host: host.toLowerCase(), port, path }] : [];
}

const holds = (outer: string, inner: string): boolean =>
  outer === inner || (outer.startsWith('*.') && inner.endsWith(outer.slice(1)));

/** As in a policy, a path that ends in a slash is a folder, and any other is one file. */
const holdsPath = (outer: string, inner: string): boolean =>
  !outer || outer === '/' || (outer.endsWith('/') ? inner.startsWith(outer) : outer === inner);

/** What both name, as a source of a policy. An entry without a scheme, a port or a path takes any. */
function overlap({ scheme = 'https', host, port, path }: Source, entry: Source): string[] {
  const web = (name: string): string => name.replace('ws', 'http');
  const usualPort = web(scheme) === 'https' ? '443' : '80';
  const fits = web(entry.scheme ?? scheme) === web(scheme) && (!entry.port || entry.port === (port ?? usualPort));
  const narrower = holds(entry.host, host) ? host : holds(host, entry.host) && entry.host;
  const deeper = holdsPath(entry.path, path) ? path : holdsPath(path, entry.path) && entry.path;
  return fits && narrower && deeper !== false ? [`${scheme}://${narrower}${port ? `:${port}` : ''}${deeper}`] : [];
}

export function policyFor(declared: Json | undefined, appHosts: string): Policy {
  const entries = appHosts.split(/[\s,]+/).flatMap((entry) => parse(/^'?self'?$/i.test(entry) ? origin : entry));
  const refused = new Set<string>();
  const grant = (name: keyof Policy['granted']): string[] =>
    [asRecord(declared)[name] ?? []]
      .flat()
      .slice(0, MAX_SOURCES)
      .flatMap(parse)
      .flatMap((source) => {
        const allowed = entries.flatMap((entry) => overlap(source, entry));
        if (!allowed.length) refused.add(source.host);
        return allowed;
      });
  const [connectDomains, resourceDomains, frameDomains] = [
    grant('connectDomains'),
    grant('resourceDomains'),
    grant('frameDomains'),
  ];
  const files = ['data:', 'blob:', ...resourceDomains];
  const directives = {
    'default-src': [],
    'form-action': [],
    // The outer frame has this policy too, where this also bounds the addresses that the app can navigate to.
    'frame-src': frameDomains,
    'connect-src': ['data:', 'blob:', ...connectDomains],
    'script-src': ["'unsafe-inline'", "'unsafe-eval'", ...files],
    'style-src': ["'unsafe-inline'", ...files],
    'img-src': files,
    'font-src': files,
    'media-src': files,
  };
  const text = Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(' ') || "'none'"}`)
    .join('; ');
  return { text, granted: { connectDomains, resourceDomains, frameDomains }, refused: [...refused] };
}

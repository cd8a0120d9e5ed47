import { BlockList, isIP } from 'node:net';
import type { Dispatcher } from 'undici';
import { phraseOf } from '@/lib/core';

/** The proxy that the environment names for an address. This machine is never behind one. */
export function proxyFor(address: string | URL): string | undefined {
  const url = new URL(address);
  const proxy = proxyOf(url.protocol);
  if (!proxy || isLoopbackUrl(url)) return undefined;
  const exceptions = variable('no_proxy')
    .toLowerCase()
    .split(/[\s,]+/);
  if (exceptions.some((entry) => covers(entry, url))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

function variable(name: string): string {
  return (process.env[name] || process.env[name.toUpperCase()] || '').trim();
}

function proxyOf(protocol: string): string {
  return variable(protocol === 'https:' ? 'https_proxy' : 'http_proxy');
}

export function isLoopbackUrl({ hostname }: URL): boolean {
  return /^(([^.]+\.)*localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

/** An entry of NO_PROXY: `*`, a range of addresses, or a host with its subdomains and maybe a port. */
function covers(entry: string, url: URL): boolean {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  if (entry === '*' || entry === host) return true;
  const [, start = '', bits] = /^(.+)\/(\d+)$/.exec(entry) ?? [];
  if (isIP(start)) {
    const [family, widest] = isIP(start) === 6 ? (['ipv6', 128] as const) : (['ipv4', 32] as const);
    const range = new BlockList();
    range.addSubnet(start, Math.min(Number(bits), widest), family);
    return range.check(host, family);
  }
  const [, name, port] = /^\*?\.?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  return Boolean(name) && `.${url.hostname}`.endsWith(`.${name}`);
}

/**
 * `fetch` for every request that may leave this machine. Unlike Node's own, it honours HTTPS_PROXY,
 * HTTP_PROXY and NO_PROXY, at each redirect too.
 */
export async function proxiedFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  if (!proxyOf('https:') && !proxyOf('http:')) return fetch(url, init);
  // Loaded only here, since most people have no proxy.
  const undici = await import('undici');
  let through: string | undefined;
  const dispatcher = agentFor(undici).compose(() => (request, handler) => {
    through = proxyFor(request.origin ?? url);
    return agentFor(undici, through).dispatch(request, handler);
  });
  try {
    const send = undici.fetch as unknown as typeof fetch;
    return await send(url, { ...init, dispatcher } as RequestInit);
  } catch (error) {
    if (!through || init.signal?.aborted) throw error;
    // Its address may hold a password.
    const proxy = through.replace(/\/\/.*@/, '//');
    throw new Error(`through the proxy ${proxy}: ${rootCause(error)}`);
  }
}

const agents = new Map<string | undefined, Dispatcher>();

function agentFor({ Agent, ProxyAgent }: typeof import('undici'), proxy?: string): Dispatcher {
  // Callers keep their own time, and a model may think in silence for longer than the default.
  const patience = { headersTimeout: 600_000, bodyTimeout: 600_000 };
  // Proxies commonly refuse a tunnel to a plain HTTP port.
  const agent =
    agents.get(proxy) ??
    (proxy ? new ProxyAgent({ ...patience, uri: proxy, proxyTunnel: false }) : new Agent(patience));
  agents.set(proxy, agent);
  return agent;
}

/** `fetch` says only "fetch failed", and keeps the reason underneath. */
export function rootCause(error: unknown): string {
  let inner = error;
  while (inner instanceof Error && inner.cause instanceof Error) inner = inner.cause;
  return phraseOf(inner).en || String((inner as { code?: string }).code);
}

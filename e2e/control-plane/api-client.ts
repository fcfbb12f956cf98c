import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';
import { collectionPath, KINDS, type Kind, objectPath, type RawObject, type RawOf } from './objects.ts';

class RefusedError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** For `.catch`: gives undefined where the API server refused with one of these statuses. */
export const ignoreStatus =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (!(error instanceof RefusedError && statuses.includes(error.status))) throw error;
  };

const DELETE_NOW = 'gracePeriodSeconds=0&propagationPolicy=Background';

interface RequestOptions {
  body?: unknown;
  headers?: Record<string, string>;
}

interface ListOptions {
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
}

/** A raw JSON client that shares no code with the product. Keys are `namespace/name` or a bare name. */
export class ApiClient {
  readonly #url: string;
  readonly #token: string;
  readonly #agent: Agent;

  constructor({ url, ca, token }: { url: string; ca: string; token: string }) {
    this.#url = url;
    this.#token = token;
    this.#agent = new Agent({ ca, keepAlive: true, maxSockets: 16 });
  }

  /** The reply as a stream, for watches. */
  async open(method: string, path: string, { body, headers }: RequestOptions = {}): Promise<IncomingMessage> {
    const payload = body === undefined ? '' : JSON.stringify(body);
    const outgoing = request(this.#url + path, {
      method,
      agent: this.#agent,
      headers: {
        authorization: `Bearer ${this.#token}`,
        'content-type': 'application/json',
        'content-length': Buffer.byteLength(payload),
        ...headers,
      },
    });
    const [response] = (await once(outgoing.end(payload), 'response').catch((cause: Error) => {
      throw new Error(`${method} ${path}: ${cause.message}`, { cause });
    })) as [IncomingMessage];
    // From here on, a broken connection is reported by the response.
    outgoing.on('error', () => {});
    const status = response.statusCode ?? 0;
    if (status >= 300) throw new RefusedError(status, `${method} ${path}: ${status} ${await text(response)}`);
    return response;
  }

  async request<T = unknown>(method: string, path: string, options?: RequestOptions): Promise<T> {
    return JSON.parse(await text(await this.open(method, path, options)));
  }

  get<K extends Kind>(kind: K, key: string): Promise<RawOf<K>> {
    return this.request('GET', objectPath(kind, key));
  }

  /** Like `get`, but undefined where there is no such object. */
  find<K extends Kind>(kind: K, key: string): Promise<RawOf<K> | undefined> {
    return this.get(kind, key).catch(ignoreStatus(404));
  }

  async list<K extends Kind>(kind: K, { namespace, ...selectors }: ListOptions = {}): Promise<RawOf<K>[]> {
    const path = `${collectionPath(kind, namespace)}?${new URLSearchParams(selectors)}`;
    const { items } = await this.request<{ items: RawOf<K>[] }>('GET', path);
    return items.map((item) => ({ ...item, apiVersion: KINDS[kind].apiVersion, kind }));
  }

  create<T extends RawObject>(object: T): Promise<T> {
    const path = collectionPath(object.kind, object.metadata.namespace ?? 'default');
    return this.request('POST', path, { body: object });
  }

  /** A JSON merge patch: lists are replaced whole, and null removes a field. */
  patch<K extends Kind>(kind: K, key: string, body: object, subresource?: 'status'): Promise<RawOf<K>> {
    const path = objectPath(kind, key) + (subresource ? `/${subresource}` : '');
    return this.request('PATCH', path, { body, headers: { 'content-type': 'application/merge-patch+json' } });
  }

  /** Deletes with no grace period, since no kubelet would confirm the stop. */
  async delete(kind: Kind, key: string): Promise<void> {
    await this.request('DELETE', `${objectPath(kind, key)}?${DELETE_NOW}`);
  }
}

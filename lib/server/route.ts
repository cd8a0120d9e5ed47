import { clip, InputError, say, type Work } from '@/lib/core';
import { admit, type Visitor } from './access';
import { getHost, type Host } from './host';
import { answerOnce } from './keyed';
import { errorResponse, failure, json } from './responses';

export interface Call<Params = object> {
  host: Host;
  request: Request;
  params: Params;
  query: URLSearchParams;
  visitor: Visitor;
  /** For whatever may take long, so that the client can follow it and cancel it. */
  work: Work;
}

/** Gives a response, or any other value to be sent as JSON. */
type Handler<Params> = (call: Call<Params>) => unknown;
type Route<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;
/** For a protocol that has its own form for errors. */
type Restate = (response: Response, requestType: string | null) => Promise<Response>;

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
type Method = (typeof METHODS)[number];

/** Puts a handler behind the guards, and turns whatever it throws into an error body. */
function route<Params = object>(handler: Handler<Params>, restate?: Restate): Route<Params> {
  return async (request, context) => {
    const restated = async (response: Response): Promise<Response> =>
      restate?.(response, request.headers.get('content-type')) ?? response;
    try {
      const host = getHost();
      const url = new URL(request.url);
      const visitor = admit({ method: request.method, url, headers: request.headers }, host.access);
      const params = await context.params;
      return await answerOnce(host.workspace.store, request, async (request) => {
        const result = await host.workBoard.during(request, async (work) =>
          handler({ host, request, params, query: url.searchParams, visitor, work }),
        );
        return restated(result instanceof Response ? result : json(result));
      });
    } catch (error) {
      return restated(errorResponse(error));
    }
  };
}

/** A route for every method, because Next's own refusal of a wrong one has no error body. */
export function resource<Params = object>(
  handlers: Partial<Record<Method, Handler<Params>>>,
  restate?: Restate,
): Record<Method, Route<Params>> {
  const allowed = Object.keys(handlers).join(', ');
  const refuse: Handler<Params> = ({ request: { method, url } }) => {
    if (allowed === '') {
      const path = clip(new URL(url).pathname, 100);
      throw new InputError(say(`There is no route ${path}.`, `没有路径 ${path}。`), 'not_found');
    }
    const why = say(
      `This route takes ${allowed}, not ${method}.`,
      `此路径只接受 ${allowed}，不接受 ${method}。`,
    );
    const response = failure(405, 'method_not_allowed', why);
    response.headers.set('Allow', allowed);
    return response;
  };
  const routes = METHODS.map((method) => [method, route(handlers[method] ?? refuse, restate)]);
  return Object.fromEntries(routes) as Record<Method, Route<Params>>;
}

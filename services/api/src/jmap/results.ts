import { z } from 'zod';
import { CORE_LIMITS, LIMITS } from '../limits.ts';
import { MethodError } from './errors.ts';
import { splitPointer } from './pointer.ts';
import { isObject, type JsonObject } from './values.ts';

const referenceSchema = z.object({ resultOf: z.string(), name: z.string(), path: z.string() });

/** The responses of one request so far, and later calls' references to them (RFC 8620 §3.7). */
export class Results {
  readonly #firstByCallId = new Map<string, { name: string; result: object }>();
  readonly #texts: string[] = [];
  #bytes = 0;
  #referencedBytes = 0;

  /** Roughly the size of the response. */
  get bytes(): number {
    return this.#bytes;
  }

  add(name: string, result: object, callId: string): void {
    const text = JSON.stringify([name, result, callId]);
    this.#texts.push(text);
    this.#bytes += text.length;
    if (!this.#firstByCallId.has(callId)) this.#firstByCallId.set(callId, { name, result });
  }

  /** The Response object, given its other members. */
  format(members: JsonObject & { sessionState: string }): string {
    return `{"methodResponses":[${this.#texts.join(',')}],${JSON.stringify(members).slice(1)}`;
  }

  /** The arguments, with each `#name` replaced by `name` and the value that it points to. */
  resolveReferences(args: JsonObject): JsonObject {
    const references = Object.keys(args).filter((key) => key.startsWith('#'));
    if (references.length === 0) return args;
    if (references.length > LIMITS.referencesPerCall) {
      throw new MethodError('requestTooLarge', `A call can have ${LIMITS.referencesPerCall} result references.`);
    }
    const doubled = references.find((key) => Object.hasOwn(args, key.slice(1)));
    if (doubled) throw new MethodError('invalidArguments', `${doubled} is given as both a value and a reference.`);

    const resolve = ([key, value]: [string, unknown]): [string, unknown] =>
      key.startsWith('#') ? [key.slice(1), this.#follow(value)] : [key, value];
    return Object.fromEntries(Object.entries(args).map(resolve));
  }

  #follow(given: unknown): unknown {
    const { data: reference } = referenceSchema.safeParse(given);
    if (!reference) throw unresolved('A result reference has resultOf, name and path.');
    const { resultOf, name, path } = reference;
    const response = this.#firstByCallId.get(resultOf);
    if (response?.name !== name) throw unresolved('No earlier response has that call id and name.');
    if (path !== '' && !path.startsWith('/')) throw unresolved('A path starts with a slash.');

    const value = evaluate(response.result, path === '' ? [] : splitPointer(path.slice(1)), 0);
    // Counted, because calls that each echo the one before twice would double the response every time.
    this.#referencedBytes += JSON.stringify(value).length;
    if (this.#referencedBytes > CORE_LIMITS.maxSizeRequest) {
      throw new MethodError('requestTooLarge', 'The referenced results are larger than maxSizeRequest.');
    }
    return value;
  }
}

function evaluate(value: unknown, tokens: string[], at: number): unknown {
  if (value === undefined) throw unresolved('The path leads nowhere.');
  const token = tokens[at];
  if (token === undefined) return value;
  if (Array.isArray(value)) {
    if (token === '*') return value.flatMap((item) => evaluate(item, tokens, at + 1));
    return evaluate(/^(0|[1-9]\d*)$/.test(token) ? value[Number(token)] : undefined, tokens, at + 1);
  }
  return evaluate(isObject(value) && Object.hasOwn(value, token) ? value[token] : undefined, tokens, at + 1);
}

function unresolved(description: string): MethodError {
  return new MethodError('invalidResultReference', description);
}

import type { AiSettings } from '../model/ai-settings.js';
import { messageOf, usageError } from '../model/problem.js';
import { MASK } from '../secrets/redactor.js';
import { tidyLine } from './answers.js';
import { errorIn, PROTOCOLS, type Completion, type LimitField, type Prompt, type Protocol } from './protocols.js';

/** Why a request brought no answer. */
export interface Failure {
  failure: string;
  /** The provider turned the request down, so no model worked on it. */
  refused?: true;
  /** Milliseconds for which the provider wants no other request. */
  retryAfter?: number;
}

const MAX_ANSWER_BYTES = 512 * 1024;

/** The messages do not repeat the URL, which may hold a key. */
export function endpointOf({ protocol, baseUrl }: Pick<AiSettings, 'protocol' | 'baseUrl'>): URL {
  const href = baseUrl.trim() || PROTOCOLS[protocol].defaultBaseUrl || '';
  const url = URL.canParse(href) ? new URL(href) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    const why = 'It must start with http:// or https://.';
    throw usageError("The AI provider's URL is not valid.", why, 'Write it like http://localhost:11434/v1.');
  }
  if (url.username || url.password || [...url.searchParams.keys()].some((name) => /key|token|secret/i.test(name))) {
    const why = 'URLs are stored and shown, and keys must not be.';
    throw usageError("The AI provider's URL holds a key or a password.", why, 'Give the key by itself.');
  }
  url.pathname = PROTOCOLS[protocol].path(url.pathname.replace(/\/+$/, ''));
  return url;
}

/** `fetch` would quote a header that it cannot send. */
export function checkedKey(key: string): string {
  if (/^[!-~]*$/.test(key.trim())) return key.trim();
  throw usageError('The AI key cannot be sent.', 'It contains a space or a non-ASCII character.', 'Copy it again.');
}

/** Undefined if it is too large. */
async function bodyOf(response: Response): Promise<string | undefined> {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let [text, size] = ['', 0];
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    size += chunk.value.length;
    if (size > MAX_ANSWER_BYTES) return void (await reader?.cancel());
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text;
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The header holds seconds or a date. */
function retryAfterIn(headers: Headers): number | undefined {
  const value = headers.get('retry-after') ?? '';
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return wait > 0 ? wait : undefined;
}

function meaningOf(status: number): string {
  if (status === 401 || status === 403) return 'refused access';
  if (status === 404) return 'knows no such model or path';
  if (status === 429) return 'is at its rate limit or quota';
  return status >= 500 ? 'is failing or overloaded' : 'refused the request';
}

/** The only place where Heal talks to a model. Nothing that comes out of it holds the key. */
export class Provider {
  readonly host: string;
  readonly #url: URL;
  readonly #key: string;
  readonly #protocol: Protocol;
  readonly #settings: AiSettings;
  #limitField: LimitField;

  /** Throws a `HealError` for settings that cannot work. */
  constructor(settings: AiSettings, key = '') {
    this.#url = endpointOf(settings);
    this.#key = checkedKey(key);
    this.#protocol = PROTOCOLS[settings.protocol];
    this.#settings = settings;
    this.host = this.#url.host;
    this.#limitField = this.host === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens';
  }

  /** Never rejects. */
  async complete(prompt: Prompt, stop?: AbortSignal): Promise<Completion | Failure> {
    const { timeout } = this.#settings;
    const stopper = new AbortController();
    const abort = (): void => stopper.abort();
    const timer = setTimeout(abort, timeout);
    stop?.addEventListener('abort', abort);
    try {
      return await this.#request(prompt, stopper.signal);
    } catch (error) {
      if (stop?.aborted) return { failure: 'The run was stopped before the answer came.' };
      if (stopper.signal.aborted) return { failure: `${this.host} timed out after ${timeout / 1000} s.` };
      const cause =
        typeof document === 'undefined'
          ? this.#quoted(messageOf((error as Error).cause ?? error))
          : `It is down, does not allow requests from ${location.origin} (CORS; for Ollama, set OLLAMA_ORIGINS), or this site's content security policy forbids them.`;
      return { failure: `${this.host} could not be reached. ${cause}`.trim() };
    } finally {
      clearTimeout(timer);
      stop?.removeEventListener('abort', abort);
    }
  }

  /** A placeholder such as "x", which local servers take, is no secret and would garble every answer. */
  #withoutKey(text: string): string {
    return this.#key.length < 8 ? text : text.replaceAll(this.#key, MASK);
  }

  #quoted(text: string | undefined): string {
    return text ? tidyLine(this.#withoutKey(text), 300).replace(/(?<![.!?…])$/, '.') : '';
  }

  async #request(prompt: Prompt, signal: AbortSignal): Promise<Completion | Failure> {
    const { host } = this;
    const limitField = this.#limitField;
    const response = await fetch(this.#url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...this.#protocol.headers(this.#key, this.#url) },
      body: JSON.stringify(this.#protocol.body(this.#settings.model, prompt, limitField)),
      // A redirect would take the key's header along.
      redirect: 'manual',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      signal,
    });
    const { status } = response;
    const body = await bodyOf(response);
    if (response.type === 'opaqueredirect' || (status >= 300 && status < 400))
      return { failure: `${host} answered with a redirect, which Heal does not follow.`, refused: true };
    if (body === undefined) return { failure: `${host} answered with more than ${MAX_ANSWER_BYTES / 1024} KB.` };

    const json = jsonIn(body);
    const said = this.#quoted(errorIn(json));
    if (!response.ok) {
      if (status === 400 && limitField === 'max_tokens' && said.includes('max_completion_tokens')) {
        this.#limitField = 'max_completion_tokens';
        return this.#request(prompt, signal);
      }
      const retryAfter = retryAfterIn(response.headers);
      const wait = retryAfter && `It asks to wait ${Math.ceil(retryAfter / 1000)} s.`;
      const failure = [`${host} ${meaningOf(status)} (${status}).`, said, wait].filter(Boolean).join(' ');
      return { failure, retryAfter, ...(status < 500 && { refused: true }) };
    }
    // OpenRouter reports a model's failure under the status 200.
    if (said) return { failure: `${host} reported an error. ${said}` };
    const completion = this.#protocol.read(json);
    if (!completion) return { failure: `${host} did not answer as its protocol says. Check the base URL.` };
    return {
      ...completion,
      text: this.#withoutKey(completion.text),
      declined: completion.declined && this.#quoted(completion.declined),
    };
  }
}

import type { AppWindow } from '../../dom/composed.js';
import type { Mock } from '../../stage/interceptor.js';

const FAKED = [
  'readyState', 'status', 'response', 'responseText', 'responseXML', 'responseURL',
  'getResponseHeader', 'getAllResponseHeaders', 'abort',
]; // prettier-ignore

/** Makes an object that has had a mock answer fit for a real request. */
export function forgetMock(xhr: XMLHttpRequest): void {
  for (const name of FAKED) Reflect.deleteProperty(xhr, name);
}

function responseOf(window: AppWindow, { responseType }: XMLHttpRequest, { body, headers }: Mock): unknown {
  const type = headers['content-type'] ?? '';
  if (responseType === 'blob') return new window.Blob([body], { type });
  if (responseType === 'arraybuffer') return new window.TextEncoder().encode(body).buffer;
  if (responseType === 'document')
    return new window.DOMParser().parseFromString(body, type.includes('html') ? 'text/html' : 'text/xml');
  if (responseType !== 'json') return body;
  try {
    return window.JSON.parse(body);
  } catch {
    return null;
  }
}

/** Answers without the network. With no mock, the request fails. */
export function answerXhr(
  window: AppWindow,
  xhr: XMLHttpRequest,
  { url, mock, synchronous }: { url: string; mock: Mock | undefined; synchronous: boolean },
): void {
  const fake = (values: object): void => {
    for (const [name, value] of Object.entries(values)) Object.defineProperty(xhr, name, { value, configurable: true });
  };
  function finish(result: 'load' | 'error' | 'abort'): void {
    clearTimeout(timer);
    Reflect.deleteProperty(xhr, 'abort');
    if (mock && result === 'load') {
      const lines = Object.entries(mock.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      fake({
        status: mock.status,
        response: responseOf(window, xhr, mock),
        responseText: mock.body,
        responseURL: url,
        getResponseHeader: (name: string) => mock.headers[name.toLowerCase()] ?? null,
        getAllResponseHeaders: () => lines.join(''),
      });
    }
    fake({ readyState: xhr.DONE });
    xhr.dispatchEvent(new window.Event('readystatechange'));
    for (const type of [result, 'loadend']) xhr.dispatchEvent(new window.ProgressEvent(type));
  }
  const timer = setTimeout(() => finish(mock ? 'load' : 'error'));
  if (synchronous) {
    finish(mock ? 'load' : 'error');
    if (mock) return;
    throw new window.DOMException(`Failed to load '${url}'.`, 'NetworkError');
  }
  fake({ abort: () => finish('abort') });
  xhr.dispatchEvent(new window.ProgressEvent('loadstart'));
}

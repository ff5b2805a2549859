// A URL loses line breaks and tabs, "%" starts an escape, "#" a fragment, and '"' and "&" mean something in an href.
// All else stays as it is, because browsers limit a bookmark's length.
const UNSAFE = /[^ -~]|[%#"&]/gu;

/** The script as a `javascript:` URL. It evaluates to undefined, since a string would replace the page. */
export function bookmarkletUrl(script) {
  return `javascript:${`void function(){${script}\n}()`.replace(UNSAFE, encodeURIComponent)}`;
}

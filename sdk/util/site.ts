/** `example.com` or `example.co.uk`. A guess, since the list of public suffixes is larger than all of Heal. */
const domainOf = (host: string): string =>
  /[^.]+\.((com?|org|net|ac|gov|edu|ne|or)\.[a-z]{2}|[a-z][^.]*)$/.exec(host)?.[0] ?? host;

/** Whatever the port and the subdomain: an app's API often has its own. */
export function isSameSite(url: string, other: string): boolean {
  const [one = '', two = ''] = [url, other].map((href) =>
    URL.canParse(href) ? domainOf(new URL(href.replace(/^blob:/, '')).hostname) : '',
  );
  return !!one && (`.${one}`.endsWith(`.${two}`) || two.endsWith(`.${one}`));
}

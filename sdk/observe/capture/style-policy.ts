import { HealError } from '../../model/problem.js';

/** Whether one content security policy lets a page hold `<style>` elements and `style` attributes. */
function allowsInlineStyles(policy: string): boolean {
  const directives = policy.split(';').map((directive) => directive.trim().toLowerCase().split(/\s+/));
  const sourcesOf = (name: string): string[] | undefined => directives.find(([first]) => first === name);
  return ['style-src-elem', 'style-src-attr'].every((name) => {
    const sources = sourcesOf(name) ?? sourcesOf('style-src') ?? sourcesOf('default-src');
    return !sources || (sources.includes("'unsafe-inline'") && !sources.some((one) => /^'(nonce|sha\d+)-/.test(one)));
  });
}

/** Reads the policy rather than trying a style, which would send the site a violation report. */
async function readPolicy(): Promise<boolean> {
  const response = await fetch(location.href, { method: 'HEAD' }).catch(() => undefined);
  const inPage = [...document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="content-security-policy" i]')];
  const policies = [
    ...(response?.headers.get('content-security-policy')?.split(',') ?? []),
    ...inPage.map(({ content }) => content),
  ];
  return policies.every(allowsInlineStyles);
}

let allowed: Promise<boolean> | undefined;

/** Replays and screenshots rebuild the app's page with inline styles. */
export async function requireInlineStyles(): Promise<void> {
  if (await (allowed ??= readPolicy())) return;
  throw new HealError({
    code: 'capability-missing',
    what: 'The capture cannot be shown here.',
    why: "This site's content security policy forbids inline styles.",
    next: "Allow style-src 'unsafe-inline' on your development site to see them.",
  });
}

import { countsSiblings } from '../../../healing/by-selector.js';
import type { EngineTarget } from '../../../healing/engine-entry.js';
import { retarget } from '../../../healing/retarget.js';
import { escapePattern } from '../../../util/escape-pattern.js';
import type { Fingerprint, Selector } from '../../../model/fingerprint.js';
import { ariaParts, partsOf, type Locator } from '../../../model/locator.js';
import type { Target } from '../../../model/target.js';
import { literal, piecesOf, templateOf } from '../../../model/variables.js';
import { NotExportable } from '../arguments.js';
import { requireAlone } from '../varying-target.js';
import type { Code } from './dialect.js';
import { leadingWords } from './leading-words.js';
import { matchesOfQuery, selectorOf } from './queries.js';
import { canBeNamed } from './roles.js';
import type { Scope } from './scope.js';

export interface Purpose {
  /** The step reads the element's text, so that text must not be what finds it. */
  readsText?: boolean;
  points?: boolean;
  /** The step checks that it is not there. */
  gone?: 'hidden' | 'absent';
  heal?: EngineTarget['heal'];
}

/** The form of the fingerprint's XPath that starts at a row's text. */
const BY_ROW = /^\/\/text\(\)\[normalize-space\(\)=.*\]\/ancestor::([\w-]+)\[1\](\/.*)?$/s;
const ROW_TAGS = ['tr', 'li', 'article'];

/** All in capitals, or several words that each start with one. */
const mayBeTransformed = (name: string): boolean =>
  /\p{Lu}/u.test(name) && (!/\p{Ll}/u.test(name) || (name.includes(' ') && !/(^| )\p{Ll}/u.test(name)));

/** Turns recorded text into a template, with variables where `replace` has them. */
function templater(replace: Target['replace'] = {}): (text: string) => string {
  const recorded = Object.keys(replace)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  if (!recorded.length) return literal;
  const any = new RegExp(`(?<![a-z\\d])(${recorded.map(escapePattern).join('|')})(?![a-z\\d])`, 'i');
  return (text) =>
    templateOf(
      text.split(any).flatMap((piece, index) => (index % 2 && replace[piece] ? piecesOf(replace[piece]) : piece)),
    );
}

/** Playwright's locators for a flow's targets. */
export class Locators {
  /** For the healer's file. */
  readonly healed: Record<string, EngineTarget> = {};

  constructor(
    private readonly scope: Scope,
    private readonly engine: string | undefined,
  ) {}

  #call(root: Code, method: string, template: string, exact?: true): Code {
    const { dialect } = this.scope;
    return dialect.call(root, method, [this.scope.text(template)], { exact: exact && dialect.data(true) });
  }

  #byRole(root: Code, role: string, name: string, exact = true): Code {
    const { dialect } = this.scope;
    const options = name ? { name: this.scope.text(name), exact: exact ? dialect.data(true) : undefined } : {};
    return dialect.call(root, 'getByRole', [dialect.string(role)], options);
  }

  /** Selenium and Chrome give a name in the capitals that CSS shows it in, and Playwright goes by the markup. */
  #byShownName(root: Code, role: string, name: string, exact = true): Code {
    if (!exact || !mayBeTransformed(name)) return this.#byRole(root, role, name, exact);
    const { dialect } = this.scope;
    const pattern = this.scope.pattern(name, { before: '^', after: '$', ignoreCase: true });
    return dialect.call(root, 'getByRole', [dialect.string(role)], { name: pattern });
  }

  #bySelector(root: Code, { kind, value }: Selector, hosts: readonly string[], fill: (text: string) => string): Code {
    const css = (inside: Code, selector: string): Code =>
      this.#call(inside, 'locator', fill(selector.replace(/^:host >/, ':scope >')));
    const scope = hosts.reduce(css, root);
    const testId = /^\[data-testid="([^\\"]*)"\]$/.exec(value)?.[1];
    if (testId) return this.#call(scope, 'getByTestId', fill(testId));
    return kind === 'xpath' ? this.#call(scope, 'locator', `xpath=${fill(value)}`) : css(scope, value);
  }

  #byRow(
    root: Code,
    described: Fingerprint,
    xpath: string,
    fill: (text: string) => string,
    isNamed: boolean,
  ): Code | undefined {
    const { dialect } = this.scope;
    const [, tag = '', rest = ''] = BY_ROW.exec(xpath) ?? [];
    const { row = '', path = '' } = described.context ?? {};
    const varies = fill(row) !== literal(row);
    const isPlain =
      isNamed &&
      ROW_TAGS.includes(tag) &&
      !described.twins &&
      path.split(/\W+/).filter((one) => one === tag).length === 1;
    if (!tag || !row || (!varies && !isPlain)) return undefined;
    const rows = varies
      ? dialect.property(
          dialect.call(root, 'locator', [dialect.string(tag)], { has: this.#call(root, 'getByText', fill(row), true) }),
          'last',
        )
      : this.#call(root, 'locator', literal(`${tag}:has(:text-is(${JSON.stringify(row)}))`));
    if (isPlain) return this.#byRole(rows, described.role ?? '', fill(described.name ?? ''));
    return rest ? this.#call(rows, 'locator', literal(`xpath=.${rest}`)) : rows;
  }

  #byFingerprint(
    root: Code,
    described: Fingerprint,
    { readsText, heal, points }: Purpose,
    replace?: Target['replace'],
  ): Code {
    const { selectors, hosts = [], role = '', name = '', text = '', looks, kind } = described;
    const fill = templater(replace);
    const varies = (some: string): boolean => fill(some) !== literal(some);
    // Playwright's roles leave out what is hidden, and its names take in the glyphs of icon fonts.
    const isNamed =
      canBeNamed(role) &&
      !!name &&
      !described.part &&
      !described.spokenOtherwise &&
      !!looks?.box &&
      !looks.glyph &&
      kind !== 'file' &&
      kind !== 'frame' &&
      !(readsText && name === text);
    const usable = selectors.filter((one) => (one.kind === 'role' ? isNamed : one.kind !== 'xpath' || !hosts.length));
    const rank = ({ kind, value }: Selector): number =>
      varies(value) ? 0 : kind === 'testId' ? 1 : kind === 'role' ? 2 : 3;
    const [best = { kind: 'css', value: described.tag }] = usable.toSorted((a, b) => rank(a) - rank(b));

    if (varies(text) && !varies(best.value) && !readsText) return this.#call(root, 'getByText', fill(text), true);
    if (best.kind === 'role') return this.#byRole(root, role, fill(name));
    const found =
      (best.kind === 'xpath' && this.#byRow(root, described, best.value, fill, isNamed)) ||
      this.#bySelector(root, best, hosts, fill);
    // A class, like a place, may be another element's on the page that is still being left.
    const isLoose = countsSiblings(best) || (points && best.kind === 'css' && !/[#[]/.test(best.value));
    return isLoose && !readsText && heal !== 'at-once' ? this.#withWords(found, described) : found;
  }

  /** Another element may stand in that place: for good, or until the app has drawn its answer to the last step. */
  #withWords(found: Code, described: Fingerprint): Code {
    const { dialect } = this.scope;
    const [first, ...more] = leadingWords(described);
    if (!first) return found;
    // Playwright sees no gap between two blocks, and in a container it also sees what a list or a text area holds.
    const gap = described.kind === 'press' ? '\\s*' : '[\\s\\S]*';
    const hasText = more.length ? dialect.pattern([[first, ...more].join(gap)]) : dialect.string(first);
    return dialect.call(found, 'filter', [], { hasText });
  }

  /** All that the first usable locator matches. */
  matches(root: Code, locators: readonly Locator[]): Code {
    const { dialect } = this.scope;
    // Playwright finds a name only together with its role.
    const isUsable = (locator: Locator): boolean =>
      partsOf(locator).every(({ kind, value }) => kind !== 'aria' || ariaParts(value).role);
    return partsOf(locators.find(isUsable) ?? locators[0] ?? []).reduce((scope, { kind, value }) => {
      if (kind === 'link' || kind === 'partialLink') return this.#byShownName(scope, 'link', value, kind === 'link');
      if (kind === 'text') return this.#call(scope, 'getByText', value);
      if (kind === 'index')
        return dialect.call(this.#call(scope, 'locator', 'iframe, frame'), 'nth', [this.scope.number(value)]);
      if (kind !== 'aria') return this.#call(scope, 'locator', kind === 'xpath' ? `xpath=${value}` : value);
      const { role, name } = ariaParts(value);
      if (role) return this.#byShownName(scope, role === 'image' ? 'img' : role, name);
      const by = (method: string): Code =>
        mayBeTransformed(name)
          ? dialect.call(scope, method, [
              this.scope.pattern(name, { before: '^\\s*', after: '\\s*$', ignoreCase: true }),
            ])
          : this.#call(scope, method, name, true);
      return dialect.call(by('getByLabel'), dialect.reserved.has('or') ? 'or_' : 'or', [by('getByText')]);
    }, root);
  }

  #first(root: Code, locators: readonly Locator[]): Code {
    const all = this.matches(root, locators);
    return /^(index=|css=#[\w-]+$)/.test(String(locators[0])) ? all : this.scope.dialect.property(all, 'first');
  }

  #byHealer(root: Code, name: string, target: EngineTarget): Code {
    const wanted =
      name
        .match(/[\p{L}\p{N}]+/gu)
        ?.join(' ')
        .slice(0, 60)
        .trim() ?? 'element';
    const isFree = (key: string): boolean =>
      !Object.hasOwn(this.healed, key) || JSON.stringify(this.healed[key]) === JSON.stringify(target);
    let key = wanted;
    for (let number = 2; !isFree(key); number++) key = `${wanted} ${number}`;
    this.healed[key] = target;
    return this.#call(root, 'locator', `${this.engine}=${key}`);
  }

  inFrames(frameLocators: readonly Locator[] = []): Code {
    return frameLocators.reduce<Code>(
      (root, frame) => this.scope.dialect.property(this.#first(root, [frame]), 'contentFrame'),
      'page',
    );
  }

  heals({ fingerprint, replace }: Target): boolean {
    return !!this.engine && !!fingerprint && !replace;
  }

  of(target: Target, purpose: Purpose = {}): Code {
    const { name, fingerprint, frames = [], replace, history, rejected } = target;
    if (!fingerprint && target.query && purpose.gone) {
      const { call, data } = this.scope.dialect;
      const all = matchesOfQuery(target.query, this.scope);
      // Words and roles mean only what is shown.
      const counted =
        purpose.gone === 'hidden' || !selectorOf(target.query) ? call(all, 'filter', [], { visible: data(true) }) : all;
      return this.scope.dialect.property(counted, 'first');
    }
    if (!fingerprint && target.query)
      throw new NotExportable(`${name} has no fingerprint yet. Run the flow once with --update, and export it again.`);
    if (!fingerprint) return this.#first(this.inFrames(target.frameLocators), target.locators ?? []);
    const heal = purpose.heal ?? 'when-settled';
    const heals = this.heals(target);
    const root = frames.reduce<Code>((outer, frame) => {
      const element = heals
        ? this.#byHealer(outer, `frame of ${name}`, { fingerprint: frame, heal })
        : this.#byFingerprint(outer, frame, {});
      return this.scope.dialect.property(element, 'contentFrame');
    }, 'page');
    if (!heals) {
      const code = this.#byFingerprint(root, fingerprint, purpose, replace);
      const varies = replace && retarget(fingerprint, replace) !== fingerprint;
      if (varies && code === this.#byFingerprint(root, fingerprint, purpose)) requireAlone(fingerprint);
      return code;
    }
    return this.#byHealer(root, name, {
      fingerprint,
      history,
      rejected,
      heal,
      ...(purpose.readsText && { ignoreText: true }),
      ...(purpose.points && { pointed: true }),
    });
  }
}

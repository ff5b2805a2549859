import { escapePattern } from '../../../util/escape-pattern.js';
import type { Flow } from '../../../model/flow.js';
import { environmentName, looksSecret } from '../../../secrets/secret-names.js';
import { UNIQUE } from '../../../flow/fresh-values.js';
import { namesInScript, namesInStep } from '../../../flow/used-variables.js';
import { piecesOf, variablesIn } from '../../../model/variables.js';
import type { Code, Dialect, Helper, Piece } from './dialect.js';
import type { PageScript } from './page-scripts.js';

const OURS = ['page', 'tabs', 'row', 'expect', 'app', 'route'];
/** What these save is text, unless it is JSON or an attribute that is not there. */
const SAVE_TEXT = ['save', 'saveTitle', 'saveProperty', 'setVariable'];

interface PatternOptions {
  before?: string | Piece[];
  after?: string;
  escape?: (text: string) => string;
  ignoreCase?: boolean;
}

/** The names in one exported test: the flow's variables, and the helpers that it turns out to need. */
export class Scope {
  readonly helpers = new Set<Helper>();
  readonly pageScripts = new Set<PageScript>();
  /** What the user has to know about the test as a whole. */
  readonly notes = new Set<string>();
  /** The environment variables that the test cannot run without. */
  readonly required: string[] = [];
  readonly #taken: Set<string>;
  readonly #identifiers = new Map<string, string>();
  readonly #changing = new Set<unknown>();
  readonly #notText = new Set<unknown>();

  constructor(
    readonly flow: Flow,
    readonly dialect: Dialect,
  ) {
    this.#taken = new Set([...OURS, ...dialect.reserved]);
    for (const step of flow.steps.filter(({ disabled }) => !disabled)) {
      const { command, args } = step;
      for (const name of namesInStep(step)) this.variable(name);
      if (command === 'assertVariable') continue;
      this.#changing.add(args.variable);
      if (!SAVE_TEXT.includes(command) || args.json || args.attribute) this.#notText.add(args.variable);
    }
  }

  /** An identifier that nothing else has. */
  fresh(name: string): string {
    const words = environmentName(name)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? ['value'];
    const wanted = this.dialect.identifier(/^\d/.test(words[0] ?? '') ? ['value', ...words] : words);
    let identifier = wanted;
    for (let number = 2; this.#taken.has(identifier); number++) identifier = `${wanted}${number}`;
    this.#taken.add(identifier);
    return identifier;
  }

  variable(name: string): Code {
    const identifier = this.#identifiers.get(name) ?? this.fresh(name);
    this.#identifiers.set(name, identifier);
    return identifier;
  }

  helper(name: Helper, ...args: Code[]): Code {
    this.helpers.add(name);
    return this.dialect.helper(name, ...args);
  }

  textOf(name: string): Code {
    return this.#notText.has(name) ? this.helper('asText', this.variable(name)) : this.variable(name);
  }

  /** A step's text, with its variables. */
  text(template: string): Code {
    const pieces = piecesOf(template).map((piece): Piece =>
      typeof piece === 'string' ? piece : { code: this.textOf(piece.name) },
    );
    const [first = '', second] = pieces;
    if (second) return this.dialect.template(pieces);
    return typeof first === 'string' ? this.dialect.string(first) : first.code;
  }

  number(template: string): Code {
    return /^\d+$/.test(template) ? String(Number(template)) : this.dialect.toNumber(this.text(template));
  }

  secretsIn(template: string): string[] {
    const { secrets, data } = this.flow;
    return variablesIn(template).filter((name) => secrets.includes(name) || data?.secrets?.includes(name));
  }

  pattern(
    template: string,
    { before = '', after = '', escape = escapePattern, ignoreCase }: PatternOptions = {},
  ): Code {
    const pieces = piecesOf(template).map((piece): Piece =>
      typeof piece === 'string' ? escape(piece) : { code: this.helper('escapePattern', this.textOf(piece.name)) },
    );
    const all = [before, pieces, after].flat();
    return this.dialect.pattern(all.every((piece) => typeof piece === 'string') ? [all.join('')] : all, ignoreCase);
  }

  /** Runs the body of a function in the page or frame of `root`, which it gets as `element`. */
  script(root: Code, script: string): Code {
    const names = [...new Set(namesInScript(script))];
    const vars = names.length ? [this.dialect.record(names.map((name) => [name, this.variable(name)]))] : [];
    return this.dialect.awaited(this.helper('runScript', root, this.text(script), ...vars));
  }

  #firstValue(name: string): Code | undefined {
    const { variables = {}, data, secrets } = this.flow;
    const cell = `row[${this.dialect.string(name)}]`;
    if (data?.secrets?.includes(name)) {
      this.required.push(`each row's secret for ${name}`);
      return this.helper('required', cell);
    }
    if (data?.rows.every((row) => Object.hasOwn(row, name))) return cell;
    if (Object.hasOwn(variables, name)) return this.dialect.string(variables[name] ?? '');
    if (this.#changing.has(name) && !secrets.includes(name)) return undefined;
    if (name === UNIQUE) return this.dialect.unique;
    const setting = `HEAL_${secrets.includes(name) || looksSecret(name) ? 'SECRET' : 'VAR'}_${environmentName(name)}`;
    this.required.push(setting);
    return this.helper('required', this.dialect.string(setting));
  }

  /** Call it after the steps have been written. */
  declarations(): Code[] {
    return [...this.#identifiers].flatMap(([name, identifier]) =>
      this.dialect.declare(identifier, this.#firstValue(name), this.#changing.has(name)),
    );
  }
}

/** Reads the arguments of one command or test while it is compiled: first its tags, then the rest in order. */
import { SieveError } from './limits.ts';
import type { Argument, Node } from './parse-script.ts';
import type { Text } from './run.ts';
import { compileText } from './variables.ts';

export class Arguments {
  readonly #node: Node;
  readonly #required: ReadonlySet<string>;
  readonly #left: Argument[];

  constructor(node: Node, required: ReadonlySet<string>) {
    this.#node = node;
    this.#required = required;
    this.#left = [...node.args];
  }

  /** How many have not been read. */
  get remaining(): number {
    return this.#left.length;
  }

  fault(message: string): SieveError {
    return new SieveError(message, this.#node.line);
  }

  need(extension: string): void {
    if (!this.#required.has(extension)) throw this.fault(`Add "${extension}" to the require line to use this.`);
  }

  /** Whichever of these tags is given. */
  choice<Name extends string>(...names: Name[]): Name | undefined {
    const [first, second] = names.filter((name) => this.tag(name));
    if (second) throw this.fault(`:${first} and :${second} cannot be used together.`);
    return first;
  }

  tag(name: string, extension?: string): boolean {
    return this.tagged(name, () => true, extension) ?? false;
  }

  /** If the tag is given, what `read` makes of the argument after it. */
  tagged<Value>(name: string, read: () => Value, extension?: string): Value | undefined {
    const index = this.#left.findIndex((argument) => argument.kind === 'tag' && argument.name === name);
    if (index === -1) return undefined;
    if (extension) this.need(extension);
    const before = this.#left.splice(0, index + 1).slice(0, -1);
    const value = read();
    this.#left.unshift(...before);
    return value;
  }

  readonly number = (): number => {
    const argument = this.#take();
    if (argument?.kind !== 'number') throw this.#missing('a number');
    return argument.value;
  };

  /** Strings in which variables are not filled in. */
  readonly constants = (): string[] => {
    const argument = this.#take();
    if (argument?.kind !== 'strings') throw this.#missing('a string or a list of strings');
    return argument.values;
  };

  readonly constant = (): string => {
    const argument = this.#take();
    if (argument?.kind !== 'strings' || argument.isList) throw this.#missing('a string');
    return argument.values[0] ?? '';
  };

  readonly string = (): Text => this.text(this.constant());

  readonly strings = (): Text[] => this.constants().map((value) => this.text(value));

  text(value: string): Text {
    return compileText(value, this.#required, this.#node.line);
  }

  end(): void {
    if (this.#take()) throw this.fault(`"${this.#node.name}" has too many arguments.`);
  }

  #take(): Argument | undefined {
    const argument = this.#left.shift();
    if (argument?.kind === 'tag') throw this.fault(`"${this.#node.name}" cannot take :${argument.name} here.`);
    return argument;
  }

  #missing(wanted: string): SieveError {
    return this.fault(`"${this.#node.name}" lacks ${wanted}.`);
  }
}

import { mapStrings } from '../../secrets/redactor.js';
import type { SessionVariables } from '../session-variables.js';

/** Puts the values of `${name}` into a script's arguments. Secrets stay variables until the step runs, and unknown names stay text. */
export function fillVariables<Data>(data: Data, variables: SessionVariables, secretsToo = false): Data {
  const isKnown = (name: string): boolean => variables.has(name) && (secretsToo || !variables.secretNames.has(name));
  return mapStrings(data, (text) =>
    text.replace(/\$\{([^${}\s][^${}]*)\}/g, (whole, name: string) =>
      isKnown(name) ? (variables.values[name] ?? '') : whole,
    ),
  );
}

/** `cardNumber` as an environment variable spells it: `CARD_NUMBER`. */
export const environmentName = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^\p{L}\p{N}]/gu, '_')
    .toUpperCase();

/** Whether a variable's name says that its value is not for a report. */
export const looksSecret = (name: string): boolean =>
  /PASS_?(WORD|WD|PHRASE|CODE)|SECRET|TOKEN|(API|PRIVATE)_?KEY|(^|_)(PASS|PWD?|PIN|OTP|CV[CV])\d*(_|$)/.test(
    environmentName(name),
  );

/** Beyond what `looksSecret` knows. The name is in capitals, with `_` between its words. */
const CREDENTIAL =
  /AUTHORIZATION|COOKIE|CREDENTIAL|[CX]SRF|CARD_?N(UM|O)|SESS(ION)?_?ID|(ACCESS|SUBSCRIPTION|FUNCTIONS)_?KEY|(^|_)(AUTH|AUTHENTICATION|JWT|BEARER|SID|SIG|SIGNATURE|SSN|CODE_VERIFIER|SAML_?RESPONSE)(_|$)|(^|_)SESSION$/;

export const isSecretName = (name: string): boolean => looksSecret(name) || CREDENTIAL.test(environmentName(name));

/** Whether a variable, a column or a parameter holds a secret, and not just something about one, as `tokenType` does. */
export const namesSecret = (name: string): boolean =>
  isSecretName(name) && !/_(TYPE|NAME|LABEL|HINT|ERROR|MESSAGE|LENGTH|COUNT)$/.test(environmentName(name));

/** Whether the question of a `prompt` asks for a secret. */
export const asksForSecret = (question: string): boolean =>
  /pass(word|code|phrase)|\bpin\b|token|secret|one.time|verification code|card number/i.test(question);

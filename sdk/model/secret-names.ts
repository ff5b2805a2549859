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

/** The same for the question of a `prompt`. */
export const asksForSecret = (question: string): boolean =>
  /pass(word|code|phrase)|\bpin\b|token|secret|one.time|verification code|card number/i.test(question);

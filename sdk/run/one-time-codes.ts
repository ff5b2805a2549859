import { TOTP, URI } from 'otpauth';
import { refusal } from '../model/problem.js';
import type { Variables } from '../model/variables.js';
import type { Stage } from '../stage/stage.js';

/** A code with less time left may be over when it reaches the server. */
const MIN_LEFT_MS = 3000;

/** The secrets whose value is an `otpauth://` URL, as an authenticator's QR code holds it. Each stands for its current code. */
export function generatorsIn(secrets: readonly string[], variables: Variables): Map<string, TOTP> {
  const urls = secrets.flatMap((name) => (/^\s*otpauth:/i.test(variables[name] ?? '') ? name : []));
  return new Map(
    urls.map((name) => {
      try {
        const generator = URI.parse(variables[name]?.trim() ?? '');
        if (generator instanceof TOTP) return [name, generator];
      } catch {
        // The library's message may quote the secret.
      }
      const [what, why] = [
        `The secret "${name}" gives no one-time code.`,
        'It is not a valid URL for time-based codes.',
      ];
      throw refusal('variable-missing', what, why, 'Write it as otpauth://totp/app?secret=BASE32KEY.');
    }),
  );
}

export async function currentCode(generator: TOTP, stage: Stage): Promise<string> {
  if (generator.remaining() < MIN_LEFT_MS) await stage.sleep(generator.remaining());
  return generator.generate();
}

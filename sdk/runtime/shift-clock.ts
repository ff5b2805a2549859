/**
 * Makes a page's clock run `offset` milliseconds ahead. Timers keep their pace. It uses nothing outside itself, since a host
 * sends it to the page as text.
 */
export function shiftClock(offset: number, page: typeof globalThis = globalThis): void {
  const key = Symbol.for('heal.clock');
  const isShifted = Reflect.has(page, key);
  Reflect.set(page, key, offset);
  if (isShifted) return;
  const Real = page.Date;
  const realNow = Real.now.bind(Real);
  Real.now = () => realNow() + (Reflect.get(page, key) as number);
  page.Date = Real.prototype.constructor = new Proxy(Real, {
    apply: () => new Real(Real.now()).toString(),
    construct: (_, args, subclass) => Reflect.construct(Real, args.length ? args : [Real.now()], subclass) as object,
  });
}

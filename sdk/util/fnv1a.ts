/** 32-bit FNV-1a over UTF-16 units. Stored fingerprints and flow ids hold its values, so they must never change. */
export function fnv1a(text: string, seed = 0x811c9dc5): number {
  let value = seed;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

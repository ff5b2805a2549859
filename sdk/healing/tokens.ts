const RUN = /\p{Nd}+|\p{L}[\p{L}\p{M}]*(?:[+#−]+(?![\p{L}\p{N}]))?/gu;
const LATIN = /^[\0-\u024f−]*$/;

let segmenter: Intl.Segmenter | undefined;

/** The words and numbers of a text, as they are written, with the sign of "A−" and "C#". */
export function tokensOf(text: string): string[] {
  // A run of Latin letters is one word, and segmenting every label of a large page takes long.
  return (text.replace(/['’]/g, '').match(RUN) ?? []).flatMap((run) =>
    LATIN.test(run)
      ? run
      : Array.from(
          (segmenter ??= new Intl.Segmenter('en', { granularity: 'word' })).segment(run),
          ({ segment }) => segment,
        ),
  );
}

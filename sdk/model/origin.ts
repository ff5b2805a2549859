import * as z from 'zod/mini';

export const originSchema = z
  .string()
  .check(
    z.refine((text) => /^https?:\/\/[^*]+$/.test(text) && URL.canParse(text), 'must be like https://id.example.com'),
  );

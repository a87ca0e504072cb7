import { z } from 'zod';

/** A password that is chosen in a browser. */
export const chosenPassword = z
  .string()
  .min(10, 'A password needs at least 10 characters.')
  .max(1024, 'A password has at most 1024 characters.');

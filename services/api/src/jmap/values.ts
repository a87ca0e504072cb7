/** JMAP's data types (RFC 8620 §1.2 to §1.4), as schemas. */
import { z } from 'zod';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Passes the object on untouched, so that a key such as `__proto__` stays a key. */
export const jsonObject = z.custom<JsonObject>(isObject, 'Expected an object');

/** Any string will do: one that is not among our ids is simply not found. */
export const id = z.string();
export const unsignedInt = z.int().min(0);

/** Read as milliseconds since 1970. */
export const utcDate = z.iso
  .datetime({ offset: true })
  .transform((text) => Date.parse(text))
  .refine((time) => /^\d{4}-/.test(new Date(time).toISOString()), 'The year in UTC must have four digits.');

export function formatUtcDate(time: number): string {
  return `${new Date(time).toISOString().slice(0, -5)}Z`;
}

/** A value that takes its default when it is left out or null. */
export function orDefault<T>(schema: z.ZodType<T>, fallback: T) {
  return schema.nullish().transform((value) => value ?? fallback);
}

export const flag = orDefault(z.boolean(), false);

/** An array of which only the first wrong item is reported, so that a long wrong one is refused quickly. */
export function listOf<T>(isItem: (item: unknown) => item is T, what: string) {
  return z.custom<T[]>((value) => Array.isArray(value) && value.every(isItem), `Expected an array of ${what}`);
}

export const strings = listOf((item) => typeof item === 'string', 'strings');

/** An object, read as its entries. */
export function entriesOf<T>(isValue: (value: unknown) => value is T, what: string) {
  return z
    .custom<Record<string, T>>(
      (value) => isObject(value) && Object.values(value).every(isValue),
      `Expected an object whose values are ${what}`,
    )
    .transform((object) => Object.entries(object));
}

/** `{ a: true, b: true }`, read as its keys. */
export const stringSet = entriesOf((value) => value === true, 'true').transform((all) => all.map(([key]) => key));

export const emailAddresses = z.array(z.object({ name: z.string().nullable().default(null), email: z.string() }));

/** JMAP writes an empty list of outcomes as null. */
export function orNull<T>(list: T[]): T[] | null {
  return list.length > 0 ? list : null;
}

export function formatSet(members: string[]): Record<string, true> {
  return Object.fromEntries(members.map((member) => [member, true]));
}

/** Looks up a client's word in a table, where `constructor` and the like must find nothing. */
export function ownValue<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

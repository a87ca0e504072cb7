import type { Field, IndexFilter, Phrase } from '../filter.ts';
import type { IndexFile } from './index-file.ts';
import type { Places } from './roster.ts';

/** The emails that match a filter. Phrases that must all hold go to FTS5 together, so that a rare one leads. */
export function matchFilter(file: IndexFile, filter: IndexFilter): Places {
  const { roster } = file;
  switch (filter.kind) {
    case 'phrase':
      return file.match('words', [expressionOf(filter)]);
    case 'receivedBefore':
      return new Uint8Array(roster.length).map((_, place) => Number(roster.arrivalAt(place) < filter.time));
    case 'not':
      return matchFilter(file, filter.operand).map((isMember) => isMember ^ 1);
    case 'or':
      return filter.operands.reduce<Places>(
        (places, operand) => union(places, matchFilter(file, operand)),
        new Uint8Array(roster.length),
      );
    case 'and': {
      const isJoinable = (each: IndexFilter): each is Phrase => each.kind === 'phrase' && each.tokens.length > 0;
      const joined = filter.operands.filter(isJoinable).map(expressionOf).join(' AND ');
      let places = joined ? file.match('words', [joined]) : new Uint8Array(roster.length).fill(1);
      for (const operand of filter.operands.filter((each) => !isJoinable(each))) {
        if (places.includes(1)) places = intersection(places, matchFilter(file, operand));
      }
      return places;
    }
  }
}

/** The only place where FTS5's syntax is written. Tokens stand within quotes, where nothing else has a meaning. */
export function expressionOf({
  field,
  tokens,
  isPrefix,
}: {
  field: Field;
  tokens: string[];
  isPrefix: boolean;
}): string {
  const phrase = `"${tokens.join(' ').replaceAll('"', ' ')}"${isPrefix ? ' *' : ''}`;
  return field === 'text' ? phrase : `"${field}" : ${phrase}`;
}

export function union(places: Places, others: Places): Places {
  for (let place = 0; place < places.length; place++) if (others[place] === 1) places[place] = 1;
  return places;
}

export function intersection(places: Places, others: Places): Places {
  for (let place = 0; place < places.length; place++) if (others[place] === 0) places[place] = 0;
  return places;
}

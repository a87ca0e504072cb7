import {
  readVacationResponse,
  saveVacationResponse,
  SCRIPT_TYPE,
  SIEVE_EXTENSIONS,
  SIEVE_LIMITS,
  VACATION_TYPE,
} from '@postern/sieve';
import { readSpamSettings, saveSpamSettings, SETTINGS_TYPE } from '@postern/spam';
import { z } from 'zod';
import type { Capability } from '../jmap/registry.ts';
import { standardChanges } from '../jmap/standard-changes.ts';
import { flag, orDefault } from '../jmap/values.ts';
import { scriptGet, scriptQueries } from './script-get.ts';
import { scriptIds } from './script-ids.ts';
import { scriptSet } from './script-set.ts';
import { scriptTry, scriptValidate } from './script-try.ts';
import { singletonMethods } from './singleton.ts';
import { verdictGet } from './verdict-get.ts';

const MAX_SUBJECT_LENGTH = 900;
const MAX_BODY_LENGTH = 100_000;

const date = z.iso.datetime({ offset: true }).nullable().default(null);
const text = (length: number) => z.string().max(length).nullable().default(null);

/** RFC 9661. */
const sieve: Capability = {
  uri: 'urn:ietf:params:jmap:sieve',
  describe: () => ({ implementation: 'Postern' }),
  describeAccount: () => ({
    maxSizeScriptName: SIEVE_LIMITS.nameBytes,
    maxSizeScript: SIEVE_LIMITS.scriptBytes,
    maxNumberScripts: SIEVE_LIMITS.scripts,
    maxNumberRedirects: SIEVE_LIMITS.redirects,
    sieveExtensions: SIEVE_EXTENSIONS,
    notificationMethods: null,
    externalLists: null,
  }),
  types: [SCRIPT_TYPE],
  methods: {
    'SieveScript/get': scriptGet,
    'SieveScript/changes': standardChanges(SCRIPT_TYPE, (accountId, { id }) => scriptIds.format(accountId, id)),
    ...scriptQueries,
    'SieveScript/set': scriptSet,
    'SieveScript/validate': scriptValidate,
  },
};

/** RFC 8621 §8. */
const vacationResponse: Capability = {
  uri: 'urn:ietf:params:jmap:vacationresponse',
  describe: () => ({}),
  describeAccount: () => ({}),
  types: [VACATION_TYPE],
  methods: singletonMethods(VACATION_TYPE, {
    schema: z.strictObject({
      isEnabled: flag,
      fromDate: date,
      toDate: date,
      subject: text(MAX_SUBJECT_LENGTH),
      textBody: text(MAX_BODY_LENGTH),
      htmlBody: text(MAX_BODY_LENGTH),
    }),
    read: readVacationResponse,
    save: saveVacationResponse,
  }),
};

/** Our own. docs/filters.md and docs/spam.md describe it. */
const filters: Capability = {
  uri: 'urn:postern:filters',
  describe: () => ({}),
  describeAccount: () => ({}),
  types: [SETTINGS_TYPE],
  methods: {
    'SieveScript/try': scriptTry,
    'SpamVerdict/get': verdictGet,
    ...singletonMethods(SETTINGS_TYPE, {
      schema: z.strictObject({ sharesReports: orDefault(z.boolean(), true) }),
      read: readSpamSettings,
      save: saveSpamSettings,
    }),
  },
};

export const FILTER_CAPABILITIES = [sieve, vacationResponse, filters];

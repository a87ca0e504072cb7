import { command } from '../command.ts';
import { DELIMITER, OTHER_USERS } from '../mailboxes/paths.ts';

const NAMESPACES = `NAMESPACE (("" "${DELIMITER}")) (("${OTHER_USERS}${DELIMITER}" "${DELIMITER}")) NIL`;

/** RFC 9051 §6.3.10. */
export const namespace = command({ state: 'loggedIn', run: (session) => session.untagged(NAMESPACES) });

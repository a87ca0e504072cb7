/** One file, so that every story shares one server and one Chromium. `npm test` builds the app first. */
import './stories/signing-in.ts';
import './stories/sorting.ts';
import './stories/reading.ts';
import './stories/writing.ts';
import './stories/settings.ts';
import './stories/console.ts';
import './stories/guards.ts';

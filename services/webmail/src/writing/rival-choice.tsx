import type { Draft } from '../server/messages.ts';
import type { DraftKeeper } from './draft-keeper.ts';

/** Shown when another window has got to the draft first. */
export function RivalChoice({ rival, keeper }: { rival: Draft | null; keeper: DraftKeeper }) {
  return (
    <div className="rival" role="alert">
      <strong>This draft was {rival ? 'changed' : 'sent or deleted'} in another window.</strong>
      {rival && <blockquote>{rival.bodyText?.slice(0, 300) || rival.subject}</blockquote>}
      <div className="form-actions">
        <button className="button primary" onClick={() => keeper.choose('both')}>
          {rival ? 'Keep both' : 'Keep as a new draft'}
        </button>
        {rival && (
          <button className="button" onClick={() => keeper.choose('mine')}>
            Keep this one
          </button>
        )}
        {rival && (
          <button className="button" onClick={() => keeper.choose('theirs')}>
            Use the other
          </button>
        )}
      </div>
    </div>
  );
}

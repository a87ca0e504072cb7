import { useLayoutEffect, useRef } from 'react';
import { useComposers } from './composers.ts';

/** Lets an answer be written under the message, where a window in the dock would cover it. */
export function ConversationFoot({ threadId }: { threadId: string }) {
  const foot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (foot.current) useComposers.setState({ foot: { threadId, element: foot.current } });
    return () => useComposers.setState({ foot: undefined });
  }, [threadId]);
  return <div ref={foot} className="conversation-foot" />;
}

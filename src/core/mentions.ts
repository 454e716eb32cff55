// No protocol has a place for a mention, so its id travels on a line at the end of the message's text, which no view
// shows: `[@Ada Lovelace]: id=user-42`. As text, it outlasts any storage and any server's copy of the conversation.

const MENTION_LINE = /\n\n?\[(@.+)\]: id=.+/g;

/** A user message's text as the user wrote it, without the lines that give the ids of its mentions. */
export const withoutMentionIds = (text: string): string => text.replace(MENTION_LINE, '');

"""Bearer tokens and console sessions. Only their hashes are stored."""

from selfperception.tokens.bearers import SESSION_SECONDS, Bearer, Kind, bearer_of, check_session, check_token, end_session, hash_of, id_in, session_bearer, start_session
from selfperception.tokens.issuing import DAY, MAX_DAYS, MAX_SECONDS, MAX_VIEWER_SECONDS, VIEWER_SECONDS, ViewerToken, Wanted, create, create_for_viewer, create_once, revoke
from selfperception.tokens.listing import Token, TokenPage, each, find, matching, page

__all__ = ['DAY', 'MAX_DAYS', 'SESSION_SECONDS', 'Bearer', 'Kind', 'bearer_of', 'check_session', 'check_token', 'end_session', 'hash_of', 'id_in', 'session_bearer', 'start_session', 'MAX_SECONDS', 'MAX_VIEWER_SECONDS', 'VIEWER_SECONDS', 'ViewerToken', 'Wanted', 'create', 'create_for_viewer', 'create_once', 'revoke', 'Token', 'TokenPage', 'each', 'find', 'matching', 'page']

<?php
/** The proxy's door: which requests go on to the agent. */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

const PROXY_ACTION = 'agent_ui_proxy';
const LAST_FAILURE = 'agent_ui_last_failure';
const JSON_DEPTH   = 256;

/** It holds no nonce: all visitors would share one, a page cache would outlive it, and stored conversations go by this URL. */
function proxy_url(): string {
	return admin_url( 'admin-ajax.php?action=' . PROXY_ACTION, 'relative' );
}

/** Ends the request with a message that the chat shows. */
function refuse( int $status, string $message, int $retry_after = 0 ): void {
	if ( $retry_after ) {
		header( "Retry-After: $retry_after" );
	}
	wp_send_json( array( 'error' => array( 'message' => $message ) ), $status );
}

/** Another site's page cannot post JSON without a preflight, which WordPress refuses, and its browser says where it is from. */
function is_from_this_site(): bool {
	$host  = fn( string $url ): string => strtolower( (string) wp_parse_url( $url, PHP_URL_HOST ) );
	$hosts = array_map( $host, array( home_url(), site_url(), '//' . ( $_SERVER['HTTP_HOST'] ?? '' ) ) );
	if ( isset( $_SERVER['HTTP_SEC_FETCH_SITE'] ) ) {
		return 'same-origin' === $_SERVER['HTTP_SEC_FETCH_SITE'];
	}
	return ! isset( $_SERVER['HTTP_ORIGIN'] ) || in_array( $host( $_SERVER['HTTP_ORIGIN'] ), array_filter( $hosts ), true );
}

function read_request( int $max_kb ): object {
	$json = '';
	$most = $max_kb * KB_IN_BYTES;
	$body = fopen( 'php://input', 'rb' );
	while ( strlen( $json ) <= $most && ! feof( $body ) ) {
		$json .= fread( $body, 8192 );
	}
	// Past `post_max_size`, PHP may hand over nothing.
	if ( max( strlen( $json ), (int) ( $_SERVER['CONTENT_LENGTH'] ?? 0 ) ) > $most ) {
		/* translators: %d: a number of kilobytes. */
		refuse( 413, sprintf( __( 'This conversation is over the limit of %d KB. Shorten your message, or start a new chat.', 'agent-ui-elements' ), $max_kb ) );
	}
	// Half an emoji is valid JSON that PHP rejects, and it would spoil every later request of its conversation.
	$half    = '/\\\\(?:ud[89ab]..\\\\ud[c-f]..|[^u])(*SKIP)(*FAIL)|\\\\ud[89a-f][\da-f]{2}/i';
	$request = json_decode( (string) preg_replace( $half, '\\\\ufffd', $json ), false, JSON_DEPTH );
	if ( ! is_object( $request ) ) {
		refuse( 400, __( 'The request is not a JSON object.', 'agent-ui-elements' ) );
	}
	return $request;
}

function enforce_rate_limits( array $settings ): void {
	$wait = spend( visitor(), $settings['per_minute'], MINUTE_IN_SECONDS );
	if ( $wait ) {
		refuse( 429, __( 'You are sending messages too quickly.', 'agent-ui-elements' ), $wait );
	}
	$wait = spend_share( $settings['per_day'], $settings['day_share'] );
	if ( $wait ) {
		refuse( 429, __( 'You have reached your limit for today.', 'agent-ui-elements' ), $wait );
	}
	$wait = spend( 'site', $settings['per_day'], DAY_IN_SECONDS );
	if ( $wait ) {
		refuse( 429, __( 'This chat has reached its limit for today.', 'agent-ui-elements' ), $wait );
	}
}

function serve_proxy(): void {
	$settings = settings();
	if ( ! $settings['proxy'] || 0 !== stripos( $settings['url'], 'http' ) ) {
		refuse( 404, __( 'This chat is not set up.', 'agent-ui-elements' ) );
	}
	if ( 'POST' !== $_SERVER['REQUEST_METHOD'] ) {
		header( 'Allow: POST' );
		refuse( 405, __( 'The request must be a POST.', 'agent-ui-elements' ) );
	}
	if ( ! preg_match( '~^application/json\s*(;|$)~i', $_SERVER['CONTENT_TYPE'] ?? '' ) ) {
		refuse( 415, __( 'The request is not a JSON object.', 'agent-ui-elements' ) );
	}
	if ( ! is_from_this_site() || ! apply_filters( 'agent_ui_proxy_allowed', true ) ) {
		refuse( 403, __( 'You are not allowed to use this chat.', 'agent-ui-elements' ) );
	}
	$body = agent_body( read_request( $settings['max_kb'] ), $settings );
	if ( ! $body ) {
		refuse( 400, __( 'The request has no message for the agent.', 'agent-ui-elements' ) );
	}
	$json = wp_json_encode( apply_filters( 'agent_ui_proxy_body', $body ), JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES );
	if ( ! $json ) {
		refuse( 400, __( 'The request is not a JSON object.', 'agent-ui-elements' ) );
	}
	enforce_rate_limits( $settings );

	$key     = defined( 'AGENT_UI_API_KEY' ) ? (string) AGENT_UI_API_KEY : $settings['key'];
	$headers = apply_filters( 'agent_ui_proxy_headers', agent_headers( $settings['protocol'], $key ), $key );
	$relay   = new Relay( $key );
	$failure = $relay->forward( $settings['url'], $headers, $json );
	if ( $failure ) {
		set_transient( LAST_FAILURE, $failure, DAY_IN_SECONDS );
	} else {
		delete_transient( LAST_FAILURE );
	}
	if ( $relay->has_started ) {
		exit;
	}
	// The agent's own words can hold a part of the key, or its address.
	if ( 429 === $relay->status ) {
		refuse( 429, __( 'The agent is busy. Try again shortly.', 'agent-ui-elements' ), $relay->retry_after );
	}
	refuse( 502, __( 'The agent could not answer. Try again later.', 'agent-ui-elements' ), $relay->retry_after );
}

<?php
/** Checks what the settings form sends. */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

function read_url( string $text ): ?string {
	$parts = wp_parse_url( $text );
	$fits  = preg_match( '~^(http|ws)s?://[^\s<>"\\\\]+$~iD', $text ) && ! empty( $parts['host'] ) && ! isset( $parts['user'] );
	return $fits || '' === $text ? $text : null;
}

/** A field's value, or null for input that it cannot take. Text stays as typed, and is escaped where it is used. */
function read_field( array $field, string $text ) {
	switch ( $field['type'] ) {
		case 'checkbox':
			return (bool) $text;
		case 'url':
			return read_url( $text );
		case 'select':
			return isset( $field['choices'][ $text ] ) ? $text : null;
		case 'color':
			return '' === $text ? '' : sanitize_hex_color( '#' . ltrim( $text, '#' ) );
		case 'number':
			return preg_match( '/^\d{1,9}$/D', $text ) && $text > 0 ? (int) $text : null;
		case 'secret':
			// It goes into a header.
			return preg_match( '/^(?:Bearer +)?([!-~]*)$/iD', $text, $match ) ? $match[1] : null;
		default:
			return wp_check_invalid_utf8( preg_replace( '/\r\n?/', "\n", $text ), true );
	}
}

function complaint_about( array $field ): string {
	$reasons = array(
		'url'    => __( 'Enter a full address that starts with https:// or http:// and has no password in it.', 'agent-ui-elements' ),
		'color'  => __( 'Enter a hex color such as #0f766e.', 'agent-ui-elements' ),
		'number' => __( 'Enter a whole number above zero.', 'agent-ui-elements' ),
		'secret' => __( 'A key has no spaces and only ASCII characters.', 'agent-ui-elements' ),
	);
	$reason  = $reasons[ $field['type'] ] ?? __( 'Choose a value from the list.', 'agent-ui-elements' );
	/* translators: 1: the name of a setting, 2: what it needs. */
	return sprintf( __( '“%1$s” was not changed. %2$s Your other changes were saved.', 'agent-ui-elements' ), $field['label'], $reason );
}

function origin_of( string $url ): string {
	return strtolower( preg_replace( '~^(\w+://[^/?#]*).*~s', '$1', $url ) );
}

function tell_administrator( string $code, string $message, string $type = 'error' ): void {
	add_settings_error( OPTION, $code, esc_html( $message ), $type );
}

function read_settings( $input ): array {
	$old = settings();
	$new = array( 'key' => '' ) + $old;
	if ( ! is_array( $input ) ) {
		return $old;
	}
	foreach ( array_merge( ...array_column( sections(), 2 ) ) as $name => $field ) {
		$given = $input[ $name ] ?? '';
		$value = is_scalar( $given ) ? read_field( $field, trim( (string) $given ) ) : null;
		if ( null === $value ) {
			tell_administrator( $name, complaint_about( $field ) );
		} else {
			$new[ $name ] = $value;
		}
	}
	if ( '' === $new['key'] ) {
		$new['key'] = kept_key( $old, $new['url'], ! empty( $input['remove_key'] ) );
	}
	if ( $new['proxy'] && 0 === stripos( $new['url'], 'ws' ) ) {
		tell_administrator( 'socket', __( 'The proxy cannot reach a WebSocket address. Enter an HTTP address, or turn the proxy off.', 'agent-ui-elements' ), 'warning' );
	}
	if ( ! $new['proxy'] && '' !== $new['key'] ) {
		tell_administrator( 'unused', __( 'Settings saved. The key is not used until you turn the proxy on.', 'agent-ui-elements' ), 'warning' );
	}
	return $new;
}

/** The form never holds the saved key, so an empty field keeps it, but only for the server that it was entered for. */
function kept_key( array $old, string $url, bool $is_removed ): string {
	if ( $is_removed || '' === $old['key'] ) {
		return '';
	}
	if ( origin_of( $url ) === origin_of( $old['url'] ) ) {
		return $old['key'];
	}
	tell_administrator( 'moved', __( 'Settings saved. The agent is on another server now, so the saved key was removed. Enter the key for that server.', 'agent-ui-elements' ), 'warning' );
	return '';
}

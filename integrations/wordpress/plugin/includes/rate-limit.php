<?php
/** Counts requests in fixed windows. */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

const COUNTER_PREFIX = 'agent_ui_rate_';
/** An IPv6 /48 may be one customer's or a whole campus's, so it gets this many visitors' shares of the day. */
const SHARES_PER_NETWORK = 3;

/** Forwarding headers are not read, since anyone can write them. An IPv6 address counts by its first bits. */
function visitor( int $prefix_bits = 64 ): string {
	$address = (string) apply_filters( 'agent_ui_visitor_address', $_SERVER['REMOTE_ADDR'] ?? '' );
	$bytes   = (string) inet_pton( $address );
	$is_ipv6 = 16 === strlen( $bytes ) && 0 !== strpos( $bytes, str_repeat( "\0", 10 ) );
	return wp_hash( $is_ipv6 ? substr( $bytes, 0, intdiv( $prefix_bits, 8 ) ) : $address );
}

/** Takes one request from the visitor's part of the day. Gives 0, or the seconds until there is more. */
function spend_share( int $per_day, int $percent ): int {
	$share = max( 1, intdiv( $per_day * $percent, 100 ) );
	return spend( 'day_' . visitor(), $share, DAY_IN_SECONDS )
		?: spend( 'network_' . visitor( 48 ), SHARES_PER_NETWORK * $share, DAY_IN_SECONDS );
}

/**
 * Takes one request from an allowance. Gives 0, or the seconds until there is more.
 * A transient is read and then written, so requests that arrive together would all pass. One UPDATE is atomic.
 */
function spend( string $who, int $limit, int $seconds ): int {
	global $wpdb;
	$now  = time();
	$end  = $now - $now % $seconds + $seconds;
	$name = COUNTER_PREFIX . "{$end}_$who";
	if ( $wpdb->query( $wpdb->prepare( "INSERT IGNORE INTO $wpdb->options (option_name, option_value, autoload) VALUES (%s, '0', 'no')", $name ) ) ) {
		// Names sort by the end of their window.
		$all = $wpdb->esc_like( COUNTER_PREFIX ) . '%';
		$wpdb->query( $wpdb->prepare( "DELETE FROM $wpdb->options WHERE option_name LIKE %s AND option_name < %s", $all, COUNTER_PREFIX . ( $now - 5 ) ) );
	}
	$passes = $wpdb->query( $wpdb->prepare( "UPDATE $wpdb->options SET option_value = option_value + 1 WHERE option_name = %s AND option_value + 0 < %d", $name, $limit ) );
	return $passes ? 0 : $end - $now;
}

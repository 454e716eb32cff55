<?php
/** Deletes the settings, with the key, and the rate limit's counters from every site. */

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

$agent_ui_forget = function (): void {
	global $wpdb;
	delete_option( 'agent_ui_settings' );
	delete_transient( 'agent_ui_last_failure' );
	$wpdb->query( $wpdb->prepare( "DELETE FROM $wpdb->options WHERE option_name LIKE %s", $wpdb->esc_like( 'agent_ui_rate_' ) . '%' ) );
};

$agent_ui_forget();
foreach ( is_multisite() ? get_sites( array( 'fields' => 'ids', 'number' => 0 ) ) : array() as $agent_ui_site ) {
	switch_to_blog( $agent_ui_site );
	$agent_ui_forget();
	restore_current_blog();
}

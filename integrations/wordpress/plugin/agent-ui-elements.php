<?php
/**
 * Plugin Name: Agent UI Elements
 * Description: A chat with your own agent, as a block, a shortcode or a floating launcher.
 * Version: {{version}}
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * License: MIT
 * Text Domain: agent-ui-elements
 * Domain Path: /languages
 * Update URI: false
 */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

const VERSION     = '{{version}}';
const PLUGIN_FILE = __FILE__;

require __DIR__ . '/includes/settings.php';
require __DIR__ . '/includes/settings-input.php';
require __DIR__ . '/includes/settings-page.php';
require __DIR__ . '/includes/embed.php';
require __DIR__ . '/includes/proxy.php';
require __DIR__ . '/includes/rate-limit.php';
require __DIR__ . '/includes/shapes.php';
require __DIR__ . '/includes/protocols.php';
require __DIR__ . '/includes/class-relay.php';

// Without a stored value, WordPress would check the first save twice.
register_activation_hook( __FILE__, fn() => add_option( OPTION, array() ) );

add_action( 'init', fn() => load_plugin_textdomain( 'agent-ui-elements', false, basename( __DIR__ ) . '/languages' ) );
add_action( 'init', __NAMESPACE__ . '\register_embeds' );
add_action( 'wp_footer', __NAMESPACE__ . '\print_launcher' );
add_filter( 'script_loader_tag', __NAMESPACE__ . '\load_as_module', 10, 2 );

add_action( 'admin_init', __NAMESPACE__ . '\register_settings' );
add_action( 'admin_menu', __NAMESPACE__ . '\add_settings_page' );
add_filter( 'option_page_capability_' . PAGE, __NAMESPACE__ . '\capability' );
add_filter( 'plugin_action_links_' . plugin_basename( __FILE__ ), __NAMESPACE__ . '\add_settings_link' );

add_action( 'wp_ajax_' . PROXY_ACTION, __NAMESPACE__ . '\serve_proxy' );
add_action( 'wp_ajax_nopriv_' . PROXY_ACTION, __NAMESPACE__ . '\serve_proxy' );

<?php
/** The block, the shortcode and the launcher. */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

const SCRIPT = 'agent-ui-elements';
const EDITOR = 'agent-ui-elements-editor';

function bundle_url(): string {
	return add_query_arg( 'ver', '{{script-version}}', plugins_url( 'assets/agent-ui-elements.lazy.js', PLUGIN_FILE ) );
}

function register_embeds(): void {
	$folder = dirname( PLUGIN_FILE );
	$needs  = array( 'wp-block-editor', 'wp-blocks', 'wp-components', 'wp-element', 'wp-i18n', 'wp-server-side-render' );
	wp_register_script( SCRIPT, bundle_url(), array(), null, true );
	wp_register_script( EDITOR, plugins_url( 'block/editor.js', PLUGIN_FILE ), $needs, VERSION, true );
	wp_set_script_translations( EDITOR, 'agent-ui-elements', "$folder/languages" );
	wp_add_inline_script( EDITOR, 'var agentUiEditor = ' . wp_json_encode( array( 'bundle' => bundle_url(), 'themes' => themes() ) ), 'before' );
	register_block_type( "$folder/block", array( 'render_callback' => fn( $given ) => render_chat( $given, get_block_wrapper_attributes() ) ) );
	add_shortcode( 'agent_chat', fn( $given ) => render_chat( (array) $given, 'class="agent-ui-chat"' ) );
}

/** WordPress has modules of its own only from 6.5. */
function load_as_module( string $tag, string $handle ): string {
	return SCRIPT === $handle ? preg_replace( '/<script(?: type=\S+)?(?=[^>]* src=)/', '<script type="module"', $tag ) : $tag;
}

/** Escaped attributes. `true` stands alone; `false` and the empty string are left out. */
function attributes( array $values ): string {
	$html = '';
	foreach ( $values as $name => $value ) {
		if ( true === $value ) {
			$html .= " $name";
		} elseif ( false !== $value && '' !== $value ) {
			// Later filters of a post's content would take brackets for shortcodes, and line ends for paragraphs.
			$html .= " $name=\"" . strtr( esc_attr( $value ), array( '[' => '&#91;', ']' => '&#93;', "\n" => '&#10;' ) ) . '"';
		}
	}
	return $html;
}

/** Everything that says where requests go comes from here, and so from an administrator. */
function session_attributes( array $settings ): array {
	return array(
		'src'            => $settings['proxy'] ? proxy_url() : $settings['url'],
		'confirm-src'    => $settings['proxy'] && 'agent-runtime' === $settings['protocol'] ? proxy_url() : '',
		'resume'         => $settings['proxy'] ? 'off' : '',
		'protocol'       => $settings['protocol'],
		'no-attachments' => ! $settings['attachments'],
		'greeting'       => $settings['greeting'],
		'suggestions'    => $settings['suggestions'],
		'theme'          => $settings['theme'],
	);
}

/** Any author writes `$given`, so only words and looks are read from it. */
function render_chat( array $given, string $wrapper ): string {
	$settings = settings();
	if ( is_feed() ) {
		return '';
	}
	if ( '' === $settings['url'] ) {
		return render_missing_agent( $wrapper );
	}
	$text   = fn( string $name ): string => is_scalar( $given[ $name ] ?? null ) ? trim( (string) $given[ $name ] ) : '';
	$theme  = strtolower( $text( 'theme' ) );
	$chosen = array(
		'greeting'    => $text( 'greeting' ),
		'suggestions' => $text( 'suggestions' ),
		'placeholder' => $text( 'placeholder' ),
		'theme'       => isset( themes()[ $theme ] ) ? $theme : '',
	);
	$height = preg_match( '/^([1-9]\d{0,3}(?:\.\d+)?) *(px|r?em|[sd]?vh)?$/iD', $text( 'height' ), $match ) ? $match[1] . ( $match[2] ?? 'px' ) : '560px';
	// The chat has its size before any script runs, also in a row, where its width is its own.
	$style  = "display:block;box-sizing:border-box;contain:size;contain-intrinsic-width:736px;height:$height;min-height:240px;border:1px solid #8884;border-radius:12px";
	wp_enqueue_script( SCRIPT );
	$all = array( 'style' => $style ) + array_filter( $chosen, 'strlen' ) + session_attributes( $settings );
	return "<div $wrapper><agent-chat" . attributes( $all ) . '></agent-chat></div>';
}

/** Visitors see nothing. Those who edit the site learn why. */
function render_missing_agent( string $wrapper ): string {
	if ( ! current_user_can( 'edit_posts' ) ) {
		return '';
	}
	$text = __( 'This chat shows once an administrator has set the agent’s URL under Settings > Agent chat.', 'agent-ui-elements' );
	return "<div $wrapper><p>" . ( current_user_can( capability() ) ? settings_link( $text ) : esc_html( $text ) ) . '</p></div>';
}

function print_launcher(): void {
	$settings = settings();
	// The widget editor draws its previews as pages of the site.
	if ( '' === $settings['url'] || defined( 'IFRAME_REQUEST' ) || ! apply_filters( 'agent_ui_show_launcher', $settings['launcher'] ) ) {
		return;
	}
	$own = array(
		'heading'     => $settings['heading'],
		'position'    => $settings['position'],
		'color'       => $settings['color'],
		'persist-ttl' => $settings['idle_minutes'] * MINUTE_IN_SECONDS,
		// Whoever uses the tab after a sign-out does not get this conversation.
		'persist-key' => is_user_logged_in() ? wp_hash( 'agent-ui:' . get_current_user_id() ) : '',
	);
	wp_enqueue_script( SCRIPT );
	echo '<agent-launcher' . attributes( $own + session_attributes( $settings ) ) . '></agent-launcher>';
}

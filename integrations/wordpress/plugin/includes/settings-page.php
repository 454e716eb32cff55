<?php
/** Settings > Agent chat. It posts to options.php, which checks the nonce and the capability. */

namespace AgentUiElements;

defined( 'ABSPATH' ) || exit;

function register_settings(): void {
	register_setting( PAGE, OPTION, array( 'type' => 'array', 'sanitize_callback' => __NAMESPACE__ . '\read_settings' ) );
	foreach ( sections() as $index => list( $title, $introduction, $fields ) ) {
		add_settings_section( "section-$index", esc_html( $title ), fn() => printf( '<p>%s</p>', esc_html( $introduction ) ), PAGE );
		foreach ( $fields as $name => $field ) {
			$row = 'checkbox' === $field['type'] ? array() : array( 'label_for' => "agent-ui-$name" );
			add_settings_field( $name, esc_html( $field['label'] ), fn() => print_field( $name, $field ), PAGE, "section-$index", $row );
		}
	}
}

function add_settings_page(): void {
	$title = __( 'Agent chat', 'agent-ui-elements' );
	add_options_page( $title, $title, capability(), PAGE, __NAMESPACE__ . '\print_settings_page' );
}

function settings_link( string $text ): string {
	return sprintf( '<a href="%s">%s</a>', esc_url( admin_url( 'options-general.php?page=' . PAGE ) ), esc_html( $text ) );
}

function add_settings_link( array $links ): array {
	return current_user_can( capability() ) ? array_merge( array( settings_link( __( 'Settings', 'agent-ui-elements' ) ) ), $links ) : $links;
}

function print_settings_page(): void {
	printf( '<div class="wrap"><h1>%s</h1>', esc_html( get_admin_page_title() ) );
	$failure = get_transient( LAST_FAILURE );
	if ( $failure ) {
		/* translators: %s: a status or a network error. */
		$notice = sprintf( __( 'The proxy’s last request to the agent failed: %s', 'agent-ui-elements' ), $failure );
		printf( '<div class="notice notice-warning"><p>%s</p></div>', esc_html( $notice ) );
	}
	echo '<form action="options.php" method="post">';
	settings_fields( PAGE );
	do_settings_sections( PAGE );
	submit_button();
	echo '</form></div>';
}

function print_field( string $name, array $field ): void {
	$value  = settings()[ $name ];
	$help   = $field['help'];
	$common = array( 'id' => "agent-ui-$name", 'name' => OPTION . "[$name]" );
	if ( 'checkbox' === $field['type'] ) {
		print_checkbox( $common['name'], $help, (bool) $value );
		return;
	}
	$common['aria-describedby'] = $help ? "agent-ui-$name-help" : '';
	switch ( $field['type'] ) {
		case 'secret':
			print_key_field( $common, '' !== $value );
			break;
		case 'select':
			printf( '<select%s>', attributes( $common ) );
			foreach ( $field['choices'] as $choice => $label ) {
				printf( '<option value="%s"%s>%s</option>', esc_attr( $choice ), selected( $value, $choice, false ), esc_html( $label ) );
			}
			echo '</select>';
			break;
		case 'textarea':
			printf( '<textarea%s class="large-text" rows="4" style="max-width:50em">%s</textarea>', attributes( $common ), esc_textarea( $value ) );
			break;
		case 'number':
			printf( '<input%s type="number" min="1" required style="width:8em" value="%d">', attributes( $common ), (int) $value );
			break;
		default:
			printf( '<input%s type="text" class="regular-text" autocomplete="off" value="%s">', attributes( $common ), esc_textarea( $value ) );
	}
	if ( $help ) {
		printf( '<p class="description" id="%s">%s</p>', esc_attr( $common['aria-describedby'] ), esc_html( $help ) );
	}
}

function print_checkbox( string $name, string $label, bool $is_checked ): void {
	$box = array( 'type' => 'checkbox', 'name' => $name, 'value' => '1', 'checked' => $is_checked );
	printf( '<label><input%s> %s</label>', attributes( $box ), esc_html( $label ) );
}

function print_key_field( array $common, bool $is_saved ): void {
	$hint = $is_saved ? __( 'Saved. Leave empty to keep it.', 'agent-ui-elements' ) : '';
	if ( defined( 'AGENT_UI_API_KEY' ) ) {
		$hint = __( 'Set by AGENT_UI_API_KEY in wp-config.php.', 'agent-ui-elements' );
	}
	$input = $common + array( 'placeholder' => $hint, 'disabled' => defined( 'AGENT_UI_API_KEY' ) );
	printf( '<input%s type="password" class="regular-text" autocomplete="new-password">', attributes( $input ) );
	if ( $is_saved ) {
		echo '<p>';
		print_checkbox( OPTION . '[remove_key]', __( 'Remove the saved key', 'agent-ui-elements' ), false );
		echo '</p>';
	}
}
